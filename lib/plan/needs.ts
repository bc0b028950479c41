import type { Edge, End, Relation } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

const NEEDING_RELATIONS = [
  'uses',
  'protects',
  'configured-by',
  'reads',
  'refers-to',
  'defined-by',
  'mounts',
  'binds',
  'runs-under',
] as const;
type NeedingRelation = (typeof NEEDING_RELATIONS)[number];

/** `user` has to be gone before `needed` starts to go. */
export interface Need {
  user: End;
  needed: Resource;
  reason: NeedingRelation | 'run-by';
  /** A guess: it orders the plan where it can, and never blocks it. */
  inferred?: boolean;
  /** The Usage behind a `uses`. */
  via?: End;
}

/** Everything that needs this resource, in the plan or not. */
export function needsOn(graph: Graph, needed: Resource): Need[] {
  const { uid } = needed.ref;
  return needsAmong(graph, needed, graph.edgesTo(uid), graph.edgesFrom(uid));
}

/** The same, for a caller that has the resource's edges at hand. */
export function needsAmong(
  graph: Graph,
  needed: Resource,
  incoming: readonly Edge[],
  outgoing: readonly Edge[],
): Need[] {
  const needs: Need[] = [];
  const add = ({ from: user, relation: reason, inferred, via }: Edge): void => {
    if (isNeeding(reason) && user.id !== needed.ref.uid) needs.push({ user, needed, reason, inferred, via });
  };
  incoming.forEach(add);
  for (const { relation, to } of outgoing) {
    // Whoever reads a Secret needs its writer too, even if the Secret itself cannot be seen.
    if (relation === 'writes') graph.edgesTo(to.id, 'reads', 'refers-to').forEach(add);
  }
  for (const user of servedBy(graph, needed)) needs.push({ user, needed, reason: 'run-by' });
  return needs;
}

function isNeeding(relation: Relation): relation is NeedingRelation {
  return NEEDING_RELATIONS.some((needing) => needing === relation);
}

/** A revision owns both a provider's Deployment and the CRDs whose instances that Deployment finalizes. */
function servedBy(graph: Graph, { ref }: Resource): End[] {
  if (ref.kind !== 'Deployment' || typeKey(ref) !== 'Deployment.apps') return [];
  return graph
    .edgesTo(ref.uid, 'owns')
    .filter(({ from }) => from.ref.kind === 'ProviderRevision')
    .flatMap(({ from }) => graph.edgesFrom(from.id, 'owns'))
    .flatMap(({ to }) => graph.edgesTo(to.id, 'defined-by'))
    .map(({ from }) => from)
    .filter(({ id }) => graph.get(id)?.role !== 'config-usage');
}

/** The cluster itself keeps these, with a finalizer or a webhook, even when both ends are deleted at once. */
export function isEnforced(reason: string): boolean {
  return ['uses', 'protects', 'configured-by', 'mounts', 'binds'].includes(reason);
}
