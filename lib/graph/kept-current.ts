import type { Resource } from '@/lib/model/resource';
import { atOnce, each, type Work } from '@/lib/model/work';
import type { Graph } from './graph';

/** Something that is worked out from all objects, one at a time. */
export interface Summary {
  /**
   * Replaces what was noted for this UID, which has no object if that is gone. It may look at the object, the edges
   * that end at it and the objects that those start at, and is called again whenever one of them changes.
   */
  note(uid: string, resource: Resource | undefined): void;
}

export interface KeptCurrent<Answer> {
  (graph: Graph): Answer;
  /** If every object is due for a look, this takes it with pauses, so that asking afterwards is quick. */
  catchingUp: (graph: Graph) => Work;
}

/** Keeps one summary for each graph. After the first time, asking for it costs only as much as has changed. */
export function keptCurrent<Kept extends Summary, Answer>(
  start: (graph: Graph) => Kept,
  answerOf: (summary: Kept) => Answer,
): KeptCurrent<Answer> {
  const kept = new WeakMap<Graph, { summary: Kept; mark: number }>();

  function update(graph: Graph): Kept | undefined {
    const earlier = kept.get(graph);
    const { mark, uids } = graph.changesSince(earlier?.mark);
    if (!earlier || !uids) return undefined;
    for (const uid of uids) earlier.summary.note(uid, graph.get(uid));
    earlier.mark = mark;
    return earlier.summary;
  }

  function* rebuilding(graph: Graph): Work<Kept> {
    const { mark } = graph.changesSince();
    const summary = start(graph);
    yield* each(graph.resources(), (resource) => summary.note(resource.ref.uid, resource));
    // Someone who could not wait may have rebuilt it in a pause.
    if ((kept.get(graph)?.mark ?? -1) < mark) kept.set(graph, { summary, mark });
    return summary;
  }

  function* catchingUp(graph: Graph): Work {
    yield* graph.readingEdges();
    if (!update(graph)) yield* rebuilding(graph);
  }

  return Object.assign((graph: Graph) => answerOf(update(graph) ?? atOnce(rebuilding(graph))), {
    catchingUp,
  });
}

/** The objects that pass a test, without a look at all the others each time. It may see what `note` may. */
export function selection(test: (resource: Resource, graph: Graph) => boolean): KeptCurrent<Resource[]> {
  function start(graph: Graph): Summary & { passing: Map<string, Resource> } {
    const passing = new Map<string, Resource>();
    function note(uid: string, resource: Resource | undefined): void {
      if (resource && test(resource, graph)) passing.set(uid, resource);
      else passing.delete(uid);
    }
    return { passing, note };
  }
  return keptCurrent(start, ({ passing }) => [...passing.values()]);
}
