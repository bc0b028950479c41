import type { Resource } from '@/lib/model/resource';
import type { End } from './edge';
import type { Graph } from './graph';
import type { Relation } from './relations';

/** The objects at the far end of edges, leaving out the absent ones. */

export function present(graph: Graph, ends: End[]): Resource[] {
  if (ends.length === 0) return [];
  return [...new Set(ends.map(({ id }) => graph.get(id)))].filter((object) => object !== undefined);
}

export function objectsFrom(graph: Graph, { ref }: Resource, ...relations: Relation[]): Resource[] {
  const ends = graph.edgesFrom(ref.uid, ...relations).map(({ to }) => to);
  return present(graph, ends);
}

export function objectsTo(graph: Graph, { ref }: Resource, ...relations: Relation[]): Resource[] {
  const ends = graph.edgesTo(ref.uid, ...relations).map(({ from }) => from);
  return present(graph, ends);
}
