import { msg } from '@/lib/model/message';
import { conditionOf, type Resource } from '@/lib/model/resource';
import type { BlockerCheck } from '@/lib/plan/check';
import { specOf } from '../fields';

const keyOf = (policies: readonly string[]): string => [...new Set(policies)].sort().join();

/** What crossplane-runtime accepts, unless a provider has a list of its own. */
const SUPPORTED = new Set(
  [
    [],
    ['*'],
    ...[
      [],
      ['Create'],
      ['Update'],
      ['Delete'],
      ['LateInitialize'],
      ['Create', 'Update'],
      ['Create', 'Delete'],
      ['Create', 'LateInitialize'],
      ['Update', 'LateInitialize'],
      ['Create', 'Update', 'Delete'],
      ['Create', 'Update', 'LateInitialize'],
      ['Create', 'Delete', 'LateInitialize'],
      ['Create', 'Update', 'Delete', 'LateInitialize'],
    ].map((others) => ['Observe', ...others]),
  ].map(keyOf),
);

const REFUSAL = /`spec\.managementPolicies` is set to .*(not supported|not enabled)/;

/** A provider checks the policies before it looks at a deletion, so the object would stay for good. */
export const unsupportedPolicies: BlockerCheck = ({ reach }) =>
  reach.members.filter(hasUnsupportedPolicies).map(({ ref }) => ({
    code: 'unsupported-policies',
    message: msg`${ref} has management policies that its provider does not support, so it would never finish deleting.`,
    hint: 'Set spec.managementPolicies to ["*"] to destroy its cloud resource, or to ["Observe"] to keep it.',
    subject: ref,
  }));

function hasUnsupportedPolicies(member: Resource): boolean {
  const policies = member.role === 'managed' ? specOf(member).managementPolicies : undefined;
  if (!policies || keyOf(policies) === '*') return false;
  // The provider's own answer counts for more than the list.
  if (REFUSAL.test(member.traits.error ?? '')) return true;
  return !SUPPORTED.has(keyOf(policies)) && conditionOf(member, 'Synced')?.status !== 'True';
}
