import type { Graph } from '@/lib/graph/graph';
import { prunedBy } from '@/lib/graph/managers';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Wait } from './wait';

export function waitsForDefined(
  graph: Graph,
  waiter: Resource,
  finalizerFor: (instance: Resource) => string,
): Wait[] {
  if (!isTerminating(waiter)) return [];
  const instances = objectsTo(graph, waiter, 'defined-by');
  const crds = objectsFrom(graph, waiter, 'owns').filter(isTerminating);
  return [...instances, ...crds].map((on) => ({
    waiter,
    on,
    finalizer: finalizerFor(on),
    note: 'waits for what it defines',
  }));
}

export function waitsForPruned(graph: Graph, waiter: Resource, finalizer: string): Wait[] {
  return prunedBy(graph, waiter).map((on) => ({ waiter, on, finalizer, note: 'waits for what it prunes' }));
}
