import type { Reading } from '@/lib/diagnose/evidence/knowledge';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import type { Graph } from '@/lib/graph/graph';
import type { Ref } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { FINALIZER } from './marks';
import { OBJECT_TYPES } from './roles';

/** provider-kubernetes puts a finalizer on whatever an Object refers to, with the UID of that Object in its name. */

function referrerIn(finalizer: string): string | undefined {
  return finalizer.startsWith(FINALIZER.referredByPrefix)
    ? finalizer.slice(FINALIZER.referredByPrefix.length)
    : undefined;
}

function referrersOf(graph: Graph, resource: Resource): Resource[] {
  return finalizersOf(resource).flatMap((finalizer) => graph.get(referrerIn(finalizer) ?? '') ?? []);
}

export function referrerRefsOf(resource: Resource, { graph }: Reading): Ref[] {
  return referrersOf(graph, resource).map(({ ref }) => ref);
}

export const forReferrers: WaitReader = (waiter, { graph }) =>
  (isTerminating(waiter) ? referrersOf(graph, waiter) : []).map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.referredByPrefix + on.ref.uid,
    note: 'is held while an Object refers to it',
  }));

export function lossOfStrandedReference(graph: Graph, finalizer: string): string | undefined {
  const uid = referrerIn(finalizer);
  const isGone =
    uid !== undefined && !graph.get(uid) && OBJECT_TYPES.every((type) => graph.catalog.showsAbsence(type));
  return isGone ? 'Nothing is lost: the Object that added it is gone.' : undefined;
}
