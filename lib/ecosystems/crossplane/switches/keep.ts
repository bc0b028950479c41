import type { KubeObject } from '@/lib/model/kube-object';
import { isOn, serviceKindOf, settingsOf, type Setting } from './settings';

const isOff = ({ value }: Setting): boolean => value === false;

/** With these, the provider forgets the resource and deletes nothing. */
const KEEPS: Record<string, (setting: Setting) => boolean> = {
  skipDestroy: isOn,
  retainOnDelete: isOn,
  retainStack: isOn,
  noopOnDestroy: isOn,
  disableOnDestroy: isOff,
  deletionPolicy: ({ value }) => value === 'ABANDON' || value === 'DISABLE',
};

/** Terraform never deletes these, unless the parameter is on. */
const KEPT_UNLESS: Record<string, string | undefined> = {
  'ec2/DefaultVPC': 'forceDestroy',
  'ec2/DefaultSubnet': 'forceDestroy',
  'organizations/Account': 'closeOnDeletion',
};
const NEVER_DELETED = [
  'ec2/DefaultSecurityGroup',
  'ec2/DefaultRouteTable',
  'ec2/DefaultNetworkACL',
  'kms/KeyRing',
];

/** Whether the provider leaves the cloud resource, although Crossplane asks it to delete that. Absent if nothing says. */
export function isKeptByProvider(object: KubeObject): boolean | undefined {
  return hasKeepSwitch(object) || isKeptByKind(object);
}

/** Until a change has synced, either value may count, so it is kept only if both keep it. */
function hasKeepSwitch(object: KubeObject): boolean {
  return Object.entries(KEEPS).some(([parameter, keeps]) => {
    const settings = settingsOf(object, parameter);
    return settings.length > 0 && settings.every(keeps);
  });
}

function isKeptByKind(object: KubeObject): boolean | undefined {
  if (!object.apiVersion.includes('.upbound.io/')) return undefined;
  const kind = serviceKindOf(object);
  const parameter = KEPT_UNLESS[kind];
  return parameter ? !settingsOf(object, parameter).some(isOn) : NEVER_DELETED.includes(kind) || undefined;
}
