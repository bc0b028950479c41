import { sharesDomain } from '@/lib/graph/controllers/traces';
import { ancestorsOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { objectsTo, present } from '@/lib/graph/neighbours';
import { compareRefs, groupOf } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { isPlainCustom } from '../evidence/custom';
import type { WaitReader } from './wait';

/** What refers to a terminating object, and belongs to the operator that holds it. */
export function referrersHolding(graph: Graph, resource: Resource): Resource[] {
  if (resource.role !== 'plain' || !isTerminating(resource)) return [];
  const finalizers = finalizersOf(resource);
  const edges = graph.edgesTo(resource.ref.uid, 'refers-to', 'runs-on').filter(({ inferred }) => !inferred);
  const certain = present(
    graph,
    edges.map(({ from }) => from),
  ).filter((referrer) => finalizers.some((finalizer) => sharesDomain(finalizer, groupOf(referrer))));
  // Within one API group, even a field that only may mean the object is worth naming.
  const siblings = (isPlainCustom(resource) ? objectsTo(graph, resource, 'refers-to') : []).filter(
    (one) => groupOf(one) === groupOf(resource) && !ancestorsOf(graph, one).includes(resource),
  );
  return [...new Set([...certain, ...siblings])].sort((a, b) => compareRefs(a.ref, b.ref));
}

/** Many operators keep a class or a parent until nothing refers to it. Its own error says more than this guess. */
export const forReferrers: WaitReader = (waiter, { graph, reports }) => {
  const referrers = referrersHolding(graph, waiter).filter(isTerminating);
  if (referrers.length === 0 || reports.complaintsAbout(waiter).length > 0) return [];
  return referrers.map((on) => ({ waiter, on, note: 'likely waits for what refers to it', isGuess: true }));
};
