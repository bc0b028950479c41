import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import { controllerNeedsOn } from './controllers/needs';
import type { Edge } from './edge';
import type { Graph } from './graph';
import type { Need } from './need';
import { isNeed, RELATIONS } from './relations';

export interface NeedKnowledge extends Knowledge {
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
    needs.push({ user, needed, reason, inferred, yields: yields ?? RELATIONS[reason].isLoose, via });
  };
  incoming.forEach(add);
  for (const { relation, to } of outgoing) {
    // Whoever reads a Secret needs its writer too, even if the Secret itself cannot be seen.
    if (relation === 'writes') graph.edgesTo(to.id, 'reads', 'refers-to', 'consumes').forEach(add);
  }
  const ecosystems: readonly NeedKnowledge[] = graph.ecosystems.list;
  for (const { impliedNeeds } of ecosystems) {
    for (const need of impliedNeeds?.(graph, needed, outgoing) ?? []) needs.push(need);
  }
  for (const need of controllerNeedsOn(graph, needed)) needs.push(need);
  return needs;
}
