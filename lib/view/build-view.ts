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

export type ViewBuilder = (graph: Graph, now: number) => View;

/** As `buildView`, for a view that is asked for after every change. A person's window may replace its graph meanwhile. */
export function viewBuilder(query: ViewQuery): ViewBuilder {
  if (query.lens || isNarrowed(query)) return (graph, now) => buildView(graph, query, now);
  let overview: KeptOverview | undefined;
  return (graph) => {
    if (overview?.graph !== graph || !overview.catchUp()) overview = new KeptOverview(graph, query);
    return overview.toView();
  };
}
