import { isRecord, type KubeObject } from '@/lib/model/kube-object';

const FIELDS = [
  'deletionProtection',
  'deletionProtectionEnabled',
  'enableDeletionProtection',
  'deleteProtection',
  'deleteProtectionState',
  'terminationProtection',
  'terminationProtectionEnabled',
  'enableTerminationProtection',
  'enableDropProtection',
  'disableApiTermination',
];
/** Most are booleans. A Cognito user pool says `ACTIVE`, a Bigtable table `PROTECTED`, and Firestore the last. */
const SWITCHED_ON: unknown[] = [true, 'true', 'ACTIVE', 'ENABLED', 'PROTECTED', 'DELETE_PROTECTION_ENABLED'];

export const PROTECTION_PATH = new RegExp(
  `^(spec\\.forProvider|status\\.atProvider)\\.(settings(\\[0\\])?\\.)?(${FIELDS.join('|')})$`,
);

/**
 * The path of the field that makes the cloud refuse to delete a managed resource, if one is switched on.
 * The status shows a protection that was switched on in the cloud, or whose removal has not synced yet.
 */
export function deletionProtectionOf({ kind, spec, status }: KubeObject): string | undefined {
  // Its setting is for the instances that it launches.
  if (kind === 'LaunchTemplate') return undefined;
  return (
    switchedOnIn(isRecord(spec) && spec.forProvider, 'spec.forProvider') ??
    switchedOnIn(isRecord(status) && status.atProvider, 'status.atProvider')
  );
}

function switchedOnIn(fields: unknown, path: string): string | undefined {
  if (!isRecord(fields)) return undefined;
  const { settings } = fields;
  const places = {
    '': fields,
    'settings.': settings,
    'settings[0].': Array.isArray(settings) ? (settings[0] as unknown) : undefined,
  };
  for (const [prefix, place] of Object.entries(places)) {
    const field = isRecord(place) && FIELDS.find((name) => SWITCHED_ON.includes(place[name]));
    if (field) return `${path}.${prefix}${field}`;
  }
  return undefined;
}
