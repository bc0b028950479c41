import type { KubeObject } from '@/lib/model/kube-object';
import type { ExternalResource } from '@/lib/model/traits';
import { isOn, serviceKindOf, settingsOf, type Setting } from './settings';

const NAMES = [
  'deletionProtection',
  'deletionProtectionEnabled',
  'enableDeletionProtection',
  'deleteProtection',
  'deleteProtectionEnabled',
  'deleteProtectionState',
  'terminationProtection',
  'terminationProtectionEnabled',
  'enableTerminationProtection',
  'enableDropProtection',
  'disableApiTermination',
  'deletionPolicy',
];
const PARAMETERS = [...NAMES, 'settings.deletionProtection', 'settings.deletionProtectionEnabled'];

/** Most are booleans. A Cognito user pool says `ACTIVE`, a Bigtable table `PROTECTED`, and Firestore the last. */
const WORDS_FOR_ON: unknown[] = ['ACTIVE', 'ENABLED', 'PROTECTED', 'PREVENT', 'DELETE_PROTECTION_ENABLED'];

/** With `forceDestroy`, the provider lifts their protection itself. */
const CAN_BE_FORCED = ['ec2/Instance', 'dsql/Cluster'];

export const PROTECTION_PATH = new RegExp(
  `^(spec\\.(for|init)Provider|status\\.atProvider)\\.(settings(\\[0\\])?\\.)?(${NAMES.join('|')})$`,
);

/** The path of the field that makes the cloud refuse to delete a managed resource, if one is switched on. */
export function protectionPathOf(object: KubeObject): string | undefined {
  // Its setting is for the instances that it launches.
  if (object.kind === 'LaunchTemplate') return undefined;
  const path = PARAMETERS.flatMap((parameter) => settingsOf(object, parameter)).find(protects)?.path;
  return path && !isForced(object) ? path : undefined;
}

function protects(setting: Setting): boolean {
  return isOn(setting) || WORDS_FOR_ON.includes(setting.value);
}

function isForced(object: KubeObject): boolean {
  const force = CAN_BE_FORCED.includes(serviceKindOf(object)) ? settingsOf(object, 'forceDestroy') : [];
  return force.length > 0 && force.every(isOn);
}

export function protectionAt(field: string): ExternalResource['protection'] {
  const lifted = field.endsWith('deletionPolicy') ? 'DELETE' : 'off';
  if (!field.startsWith('spec.forProvider'))
    return { field, toLift: `Set it to ${lifted} in spec.forProvider` };
  return { field, toLift: lifted === 'off' ? 'Turn it off' : `Set it to ${lifted}` };
}
