import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { endOf, type RelationReader } from '@/lib/graph/lookup';
import { isBuiltIn } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { byTypeDefined } from '../index-keys';

/** An XR or a claim has no owner reference to its XRD. */
export const definedByXrd: RelationReader = (resource, lookup) => {
  const xrds = isBuiltIn(resource.ref) ? [] : lookup.all(byTypeDefined(typeKey(resource.ref)));
  return xrds.map((xrd) => ({ relation: 'defined-by', from: endOf(resource), to: endOf(xrd) }));
};

/** A revision owns both a provider's Deployment and the CRDs whose instances that Deployment finalizes. */
export function servedBy(graph: Graph, { ref }: Resource): End[] {
  if (ref.kind !== 'Deployment' || typeKey(ref) !== 'Deployment.apps') return [];
  return graph
    .edgesTo(ref.uid, 'owns')
    .filter(({ from }) => from.ref.kind === 'ProviderRevision')
    .flatMap(({ from }) => graph.edgesFrom(from.id, 'owns'))
    .flatMap(({ to }) => graph.edgesTo(to.id, 'defined-by'))
    .map(({ from }) => from)
    .filter(({ id }) => graph.get(id)?.role !== 'config-usage');
}
