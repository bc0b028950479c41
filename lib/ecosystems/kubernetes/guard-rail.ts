import { ownersOf } from '@/lib/graph/family';
import { isBuiltIn } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { BlockerCheck, Scope } from '@/lib/plan/check';
import type { Blocker } from '@/lib/plan/plan';
import { isUndeletable, systemPartOf } from './system-objects';

/** A selector, a manifest or a manager can reach what Kubernetes itself runs on. So can a slip in a name. */
export const systemObject: BlockerCheck = (scope) =>
  scope.reach.members.flatMap((member) => (isTerminating(member) ? [] : (blockerFor(scope, member) ?? [])));

function blockerFor(scope: Scope, member: Resource): Blocker | undefined {
  const { ref, role } = member;
  const common = { code: 'guard-rail', subject: ref } as const;
  // With an override, the run could only fail at this object.
  if (isUndeletable(member)) {
    const instead = role === 'namespace' ? 'Name the objects in it that should go.' : 'Leave it out.';
    return {
      ...common,
      message: msg`${ref} cannot be deleted: the API server refuses that to everyone.`,
      hint: `${instead} If a manager would prune it, give it a keep mark.`,
    };
  }
  const part = systemPartOf(scope.graph, member);
  if (!part || scope.consent.overrides(member, 'guard-rails') || isDecidedAbove(scope, member))
    return undefined;
  return {
    ...common,
    message: msg`${ref} is ${part}.`,
    hint: 'Leave it out of the targets. To remove it all the same, override the guard rail.',
    override: 'guard-rails',
  };
}

/** One blocker on a namespace or a workload is enough, and a Lease goes with its node. */
function isDecidedAbove({ graph, reach }: Scope, member: Resource): boolean {
  if (graph.edgesTo(member.ref.uid, 'contains').some(({ from }) => reach.has(from.id))) return true;
  return ownersOf(graph, member).some(({ id, ref, presence }) => {
    const owner = reach.get(id);
    if (!owner) return presence === 'missing' && isBuiltIn(ref);
    return ref.kind === 'Node' || systemPartOf(graph, owner) !== undefined;
  });
}
