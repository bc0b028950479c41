import type { Edge, End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { endOf } from '@/lib/graph/lookup';
import { relationsThat } from '@/lib/graph/relations';
import { groupBy } from '@/lib/model/group-by';
import { groupNode, openGroup } from '../groups';
import { nodeOfEnd } from '../nodes';
import { Scene } from '../scene';
import { scopeOf } from '../scope';
import type { ViewQuery, ViewRelation } from '../view';

/** `from` needs `to`. */
interface Need extends Omit<Edge, 'relation'> {
  relation: ViewRelation;
}

const DRAWN = relationsThat(({ isNeed, isUbiquitous }) => isNeed && !isUbiquitous);
/** A config with more users than this would tie the whole drawing into a knot. */
const MOST_USERS_DRAWN = 4;

/** Who needs whom: all that the scope needs and all that needs it, to the end of each chain. */
export function usageLens(graph: Graph, query: ViewQuery): Scene {
  const scope = scopeOf(graph, query).map(endOf);
  const found = [
    ...follow(scope, 'to', (id) => needsOf(graph, id)),
    ...follow(scope, 'from', (id) => needsFor(graph, id)),
  ];
  const needs = new Map(found.map((need) => [`${need.from.id} ${need.relation} ${need.to.id}`, need]));

  const scene = new Scene();
  for (const alike of groupBy(needs.values(), (need) => `${need.relation} ${need.to.id}`).values()) {
    draw(scene, graph, alike, query);
  }
  return scene;
}

/** Draws the needs that have one relation to one object, as a single edge from a group if it is a hub. */
function draw(scene: Scene, graph: Graph, needs: Need[], { focus, expand }: ViewQuery): void {
  const [first] = needs;
  if (!first) return;
  const needed = nodeOfEnd(graph, first.to);
  scene.add(needed);
  let drawn = needs;
  // The users of a config that is being deleted are what blocks it, so each keeps its own edge.
  const mayFold = first.relation === 'configured-by' && needed.state !== 'deleting' && needed.id !== focus;
  if (mayFold && needs.length > MOST_USERS_DRAWN) {
    const users = needs.filter(({ from }) => from.id !== focus).map(({ from }) => nodeOfEnd(graph, from));
    const { id, folded } = openGroup(`users:${needed.id}`, users, expand);
    if (folded.length > 0) scene.link(scene.add(groupNode(id, folded)), first.relation, needed.id);
    const foldedIds = new Set(folded.map((node) => node.id));
    drawn = needs.filter(({ from }) => !foldedIds.has(from.id));
  }
  for (const { from, relation, inferred } of drawn) {
    scene.link(scene.add(nodeOfEnd(graph, from)), relation, needed.id, inferred);
  }
}

function follow(starts: End[], direction: 'from' | 'to', next: (id: string) => Need[]): Need[] {
  const reached = new Set(starts.map(({ id }) => id));
  const needs: Need[] = [];
  for (const id of reached) {
    for (const need of next(id)) {
      needs.push(need);
      reached.add(need[direction].id);
    }
  }
  return needs;
}

function needsOf(graph: Graph, id: string): Need[] {
  return toNeeds(graph, [...graph.edgesFrom(id, ...DRAWN), ...graph.edgesTo(id, 'writes')]);
}

function needsFor(graph: Graph, id: string): Need[] {
  return toNeeds(graph, [...graph.edgesTo(id, ...DRAWN), ...graph.edgesFrom(id, 'writes')]);
}

function toNeeds(graph: Graph, edges: Edge[]): Need[] {
  return edges.flatMap((edge): Need[] => {
    if (edge.relation === 'writes') {
      // A Secret needs its writer, which matters only if something reads it.
      const isRead = graph.edgesTo(edge.to.id, 'reads', 'refers-to', 'uses').length > 0;
      return isRead ? [{ from: edge.to, relation: 'written-by', to: edge.from }] : [];
    }
    // A Usage that names its user is drawn as the `uses` edge.
    const isDrawnAsEdge =
      edge.relation === 'protects' &&
      graph.edgesTo(edge.to.id, 'uses').some(({ via }) => via?.id === edge.from.id);
    return isDrawnAsEdge ? [] : [edge];
  });
}
