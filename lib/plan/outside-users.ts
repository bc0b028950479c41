import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { endOf } from '@/lib/graph/lookup';
import { needsOn, type Need } from '@/lib/graph/needs';
import type { Resource } from '@/lib/model/resource';
import type { Reach } from './reach';
import { partsOf } from './stack';

/** The needs on a plan, or on any objects by UID, that something outside them has. */
export function outsideNeeds(graph: Graph, inside: Reach | ReadonlyMap<string, Resource>): Need[] {
  const needs =
    'needsFromOutside' in inside
      ? inside.needsFromOutside
      : [...inside.values()].flatMap((one) => needsOn(graph, one));
  const isOutside = ({ user }: Need): boolean => !inside.has(user.id);
  return needs
    .filter(isOutside)
    .flatMap((need) => usersOf(graph, need).map((user) => ({ ...need, user })))
    .filter(isOutside);
}

/** An XR that is gone still uses things, through the parts that it left behind. */
function usersOf(graph: Graph, { user }: Need): End[] {
  if (user.presence !== 'missing') return [user];
  return partsOf(graph, user.id)
    .filter(({ role }) => role !== 'usage')
    .map(endOf);
}
