import type { Resource } from '@/lib/model/resource';
import type { Graph } from './graph';

/** Something that is worked out from all objects, one at a time. */
export interface Summary {
  /**
   * Replaces what was noted for this UID, which has no object if that is gone. It may look at the object, the edges
   * that end at it and the objects that those start at, and is called again whenever one of them changes.
   */
  note(uid: string, resource: Resource | undefined): void;
}

/** Keeps one summary for each graph. After the first time, asking for it costs only as much as has changed. */
export function keptCurrent<Kept extends Summary>(start: (graph: Graph) => Kept): (graph: Graph) => Kept {
  const kept = new WeakMap<Graph, { summary: Kept; mark: number }>();
  return (graph) => {
    const earlier = kept.get(graph);
    const { mark, uids } = graph.changesSince(earlier?.mark);
    const summary = earlier && uids ? earlier.summary : start(graph);
    if (uids) for (const uid of uids) summary.note(uid, graph.get(uid));
    else for (const resource of graph.resources()) summary.note(resource.ref.uid, resource);
    kept.set(graph, { summary, mark });
    return summary;
  };
}

/** The objects that pass a test, without a look at all the others each time. It may see what `note` may. */
export function selection(test: (resource: Resource, graph: Graph) => boolean): (graph: Graph) => Resource[] {
  const current = keptCurrent((graph) => {
    const passing = new Map<string, Resource>();
    function note(uid: string, resource: Resource | undefined): void {
      if (resource && test(resource, graph)) passing.set(uid, resource);
      else passing.delete(uid);
    }
    return { passing, note };
  });
  return (graph) => [...current(graph).passing.values()];
}
