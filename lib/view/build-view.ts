import type { Graph } from '@/lib/graph/graph';
import { fold } from './fold';
import { KeptOverview } from './kept-overview';
import { finalizersLens } from './lenses/finalizers';
import { ownershipLens } from './lenses/ownership';
import { isNarrowed, stacksLens } from './lenses/stacks';
import { usageLens } from './lenses/usage';
import type { Scene } from './scene';
import type { Lens, View, ViewQuery } from './view';

const SCENE_OF: Record<Lens, (graph: Graph, query: ViewQuery, now: number) => Scene> = {
  usage: usageLens,
  finalizers: finalizersLens,
  ownership: ownershipLens,
};

/** `now` is in milliseconds since the epoch, by the source's clock. */
export function buildView(graph: Graph, query: ViewQuery, now: number): View {
  const sceneOf = query.lens ? SCENE_OF[query.lens] : stacksLens;
  return fold(sceneOf(graph, query, now), query).toView();
}

/** As `buildView`, for a view that is asked for after every change. */
export function viewBuilder(graph: Graph, query: ViewQuery): (now: number) => View {
  if (query.lens || isNarrowed(query)) return (now) => buildView(graph, query, now);
  let overview: KeptOverview | undefined;
  return () => {
    if (!overview?.catchUp()) overview = new KeptOverview(graph, query);
    return overview.toView();
  };
}
