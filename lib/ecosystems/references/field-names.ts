/** What the name of a field says about the kind that it points at. */

const REFERENCE_SUFFIX = /Ref(erence)?s?$/;
const VALUE_SUFFIX = /(I[dD]|Identifier|Arn|ARN|Name|SelfLink|Link|Ur[li]|UR[LI]|Email)?s?$/;
/** These say nothing by themselves, so the field around them speaks: `launchTemplate.id`. */
const BARE_FIELD = /^(id|arn|name|external|armId|selfLink)s?(Refs?)?$/;

export function isReferenceField(field: string): boolean {
  return REFERENCE_SUFFIX.test(field);
}

export function fieldAt(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

/** `vpcSecurityGroup` for `vpcConfig.vpcSecurityGroupIdRefs`. */
export function stemOf(path: string): string {
  const field = path.split('.').findLast((one) => !BARE_FIELD.test(one)) ?? '';
  const bare = field.replace(REFERENCE_SUFFIX, '');
  return bare.endsWith('ss') ? bare : bare.replace(VALUE_SUFFIX, '');
}

/** `kmsKey` names a Key, and `table` may mean a RouteTable. */
export function namesKind(stem: string, kind: string): boolean {
  return endsWithWords(stem, kind);
}

export function mayMeanKind(stem: string, kind: string): boolean {
  return endsWithWords(stem, kind) || endsWithWords(kind, stem);
}

/** How well a stem fits a kind, or 0. `vpcSecurityGroup` fits a SecurityGroup better than a Group or a VPC. */
export function fitOf(stem: string, kind: string): number {
  if (namesKind(stem, kind)) return 200 + kind.length;
  if (mayMeanKind(stem, kind)) return 100;
  return stem.toLowerCase().includes(kind.toLowerCase()) ? kind.length : 0;
}

function endsWithWords(whole: string, end: string): boolean {
  const start = whole.length - end.length;
  if (end === '' || !whole.toLowerCase().endsWith(end.toLowerCase())) return false;
  return start === 0 || /[A-Z]/.test(whole.charAt(start));
}
