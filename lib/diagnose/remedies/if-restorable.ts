import type { Graph } from '@/lib/graph/graph';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Remedy } from '../finding';
import { cleanUpByHand, whyNotRestorable } from './past-restoring';

/** The remedy that brings an object back, unless the object is gone and the API server would not make it again. */
export function ifRestorable(graph: Graph, ref: Ref, judged: Resource[], remedy: Remedy): Remedy {
  const why = graph.find(ref) ? undefined : whyNotRestorable(graph, ref);
  return why ? cleanUpByHand(judged, why) : remedy;
}
