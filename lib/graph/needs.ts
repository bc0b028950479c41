import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import type { Edge, End } from './edge';
import type { Graph } from './graph';
import { isNeed, type NeedRelation } from './relations';

/** `user` has to be gone before `needed` starts to go. */
export interface Need {
  user: End;
  needed: Resource;
  reason: NeedRelation;
  /** A guess: it orders the plan where it can, and never blocks it. */
  inferred?: boolean;
  /** It blocks a plan from outside, but inside one it gives way where it would close a cycle. */
  yields?: boolean;
  /** The Usage behind a `uses`. */
  via?: End;
}

export interface NeedKnowledge extends Knowledge {
  /** The objects that only this workload can finalize. They are too many to keep as edges. */
  servedBy?: (graph: Graph, workload: Resource) => End[];
  /** Needs that follow from the edges of other objects. `outgoing` are the edges of this one. */
  impliedNeeds?: (graph: Graph, needed: Resource, outgoing: readonly Edge[]) => Need[];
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
  const add = ({ from: user, relation: reason, inferred, yields, via }: Edge): void => {
    if (!isNeed(reason) || user.id === needed.ref.uid) return;
    if (reason === 'protects' && graph.get(user.id)?.traits.guard?.goesByItself) return;
    needs.push({ user, needed, reason, inferred, yields, via });
  };
  incoming.forEach(add);
  for (const { relation, to } of outgoing) {
    // Whoever reads a Secret needs its writer too, even if the Secret itself cannot be seen.
    if (relation === 'writes') graph.edgesTo(to.id, 'reads', 'refers-to').forEach(add);
  }
  const ecosystems: readonly NeedKnowledge[] = graph.ecosystems.list;
  for (const { servedBy, impliedNeeds } of ecosystems) {
    for (const need of impliedNeeds?.(graph, needed, outgoing) ?? []) needs.push(need);
    for (const user of servedBy?.(graph, needed) ?? []) needs.push({ user, needed, reason: 'run-by' });
  }
  return needs;
}
