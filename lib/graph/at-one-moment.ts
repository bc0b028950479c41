import type { Work } from '@/lib/model/work';
import type { Graph } from './graph';

/** For work whose result would be wrong if the graph changed in a pause. If it does, the work starts again on a copy. */
export function* atOneMoment<Result>(graph: Graph, workOn: (graph: Graph) => Work<Result>): Work<Result> {
  const { version } = graph;
  const work = workOn(graph);
  while (graph.version === version) {
    const step = work.next();
    if (step.done) return step.value;
    yield;
  }
  return yield* onCopy(graph, workOn);
}

/** Copies the graph after a pause, so that no change can reach the work. Its result must not read the copy later. */
export function* onCopy<Result>(graph: Graph, workOn: (graph: Graph) => Work<Result>): Work<Result> {
  yield;
  yield* graph.readingEdges();
  const { copy, release } = graph.copyForReading();
  try {
    yield;
    return yield* workOn(copy);
  } finally {
    release();
  }
}
