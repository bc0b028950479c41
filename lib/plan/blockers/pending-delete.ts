import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { pendingDeleteOf } from '@/lib/graph/pending-delete';
import { list, msg } from '@/lib/model/message';
import { isProtection, isTerminating, type Resource } from '@/lib/model/resource';
import type { BlockerCheck, Scope } from '../check';
import type { Blocker } from '../plan';
import { setFreeBy, type SetFree } from '../set-free';

/** A delete that is already waiting lands once its obstacle goes. So it is reviewed and ordered with the plan, or blocks it. */
export const pendingDelete: BlockerCheck = (scope) => [
  ...setFreeBy(scope.graph, scope.reach).flatMap((freed) => blockerFor(scope.graph, freed) ?? []),
  ...scope.reach.usages.flatMap((usage) => unseenReplay(scope, usage) ?? []),
];

function blockerFor(graph: Graph, { waiting, holder, takes }: SetFree): Blocker | undefined {
  const root = rootOf(graph, waiting).ref;
  const common = { subject: waiting.ref, cause: holder.ref, include: root };
  const removing = msg`Removing ${holder.ref}`;
  const hint = msg`Include ${root}, so that it is reviewed and goes in order.`;
  if (isTerminating(waiting)) {
    const lost = takes.filter(isLoss).map(({ ref }) => ref);
    if (lost.length === 0) return undefined;
    const message = msg`${removing} would let the deletion of ${waiting.ref} finish, which would take ${list(lost)} with it.`;
    return { ...common, code: 'pending-delete', message, hint };
  }
  const pending = pendingDeleteOf(graph, waiting);
  if (pending) {
    const message = msg`${removing} would let a delete of ${waiting.ref} through, which has been waiting since ${pending.because} was deleted.`;
    return { ...common, code: 'pending-delete', message, hint };
  }
  return {
    ...common,
    code: 'replay',
    message: msg`${removing} would make Crossplane delete ${waiting.ref}: a delete of it was once refused, and its Usage replays that delete.`,
    hint: `To keep it, remove its annotation ${waiting.traits.refusedDelete?.annotation ?? ''}. To let it go, include it.`,
  };
}

/** A Usage that goes with its user has done its work, and a record of use holds nothing of its own. */
function isLoss(resource: Resource): boolean {
  return resource.role === 'usage' ? isProtection(resource) : resource.role !== 'config-usage';
}

function unseenReplay({ graph }: Scope, usage: Resource): Blocker | undefined {
  const end = graph.edgesFrom(usage.ref.uid, 'protects')[0]?.to;
  if (!usage.traits.guard?.replays || end?.presence !== 'unknown') return undefined;
  return {
    code: 'replay',
    message: msg`Removing ${usage.ref} replays any refused delete of ${end.ref}, which could not be read.`,
    hint: 'Teardown has to be able to read that object.',
    subject: end.ref,
    cause: usage.ref,
  };
}
