import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { endOf } from '@/lib/graph/lookup';
import type { Resource } from '@/lib/model/resource';
import { needsOn, type Need } from './needs';
import { partsOf } from './stack';

/** The needs on the plan that something outside it has. */
export function outsideNeeds(graph: Graph, reach: ReadonlyMap<string, Resource>): Need[] {
  const outside: Need[] = [];
  for (const member of reach.values()) {
    for (const need of needsOn(graph, member)) {
      if (reach.has(need.user.id)) continue;
      for (const user of usersOf(graph, need)) if (!reach.has(user.id)) outside.push({ ...need, user });
    }
  }
  return outside;
}

/** An XR that is gone still uses things, through the parts that it left behind. */
function usersOf(graph: Graph, { user }: Need): End[] {
  if (user.presence !== 'missing') return [user];
  return partsOf(graph, user.id)
    .filter(({ role }) => role !== 'usage')
    .map(endOf);
}
