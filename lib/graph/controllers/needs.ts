import { isBuiltIn, WORKLOAD_TYPES } from '@/lib/model/kind';
import { groupOf, typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from '../graph';
import { endOf } from '../lookup';
import { memoize } from '../memoize';
import { MultiMap } from '../multi-map';
import type { Need } from '../need';
import { workloadsIn } from '../workloads';
import { resolverOf } from './resolver';
import { servedBy, type Served } from './served';
import { supportsOf, type Support } from './supports';
import { definitionOf } from './traces';

/** Why some objects need one: it is their controller, or their controller needs it. */
interface Tie {
  served: Served;
  workload: Resource;
  support?: Support;
}

/** Whether the kind is one that a controller runs as or stands on. It spares most plans the search. */
const SUPPORTING = new Set([
  ...WORKLOAD_TYPES,
  ...['ServiceAccount', 'Secret', 'ConfigMap', 'Service', 'CustomResourceDefinition.apiextensions.k8s.io'],
  ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map(
    (kind) => `${kind}.rbac.authorization.k8s.io`,
  ),
  ...['Validating', 'Mutating'].map((type) => `${type}WebhookConfiguration.admissionregistration.k8s.io`),
]);

const tiesByNeeded = memoize((graph) => {
  const ties = new MultiMap<Tie>();
  for (const workload of workloadsIn(graph)) {
    for (const served of servedBy(graph, workload)) {
      const [sample] = served.objects;
      if (!sample) continue;
      ties.add(workload.ref.uid, { served, workload });
      for (const support of [
        ...supportsOf(graph, workload, sample),
        ...definitionsOf(graph, workload, sample),
      ])
        ties.add(support.object.ref.uid, { served, workload, support });
    }
  }
  return ties;
});

/** The objects that could no longer be finalized without this one. */
export function controllerNeedsOn(graph: Graph, needed: Resource): Need[] {
  if (!SUPPORTING.has(typeKey(needed.ref))) return [];
  const needs = new Map<Resource, Need>();
  const ties = tiesByNeeded(graph, '').get(needed.ref.uid);
  // Another workload is no way out if it needs the same thing.
  const tied = new Set(ties.map(({ workload }) => workload));
  const alternativesOf = ({ served, support }: Tie): Resource[] => [
    ...served.alternatives.filter((other) => !tied.has(other)),
    ...(support?.alternatives ?? []),
  ];
  const doubtOf = (tie: Tie): number =>
    tie.served.isGuess || tie.support?.isGuess ? 2 : Math.min(1, alternativesOf(tie).length);
  const surestFirst = ties.toSorted((a, b) => doubtOf(a) - doubtOf(b));
  for (const tie of surestFirst) {
    const { served, workload, support } = tie;
    const doubt = doubtOf(tie);
    const need: Omit<Need, 'user'> = {
      needed,
      reason: support ? 'controller-needs' : 'run-by',
      via: support && endOf(workload),
      inferred: doubt > 0 || undefined,
      alternatives: doubt === 1 ? alternativesOf(tie).map(({ ref }) => ref.uid) : undefined,
    };
    for (const user of served.objects)
      if (user !== needed && !needs.has(user)) needs.set(user, { ...need, user: endOf(user) });
  }
  return [...needs.values()];
}

/**
 * A controller does not start if a kind that it watches is missing, though some are optional. Only the kinds of one
 * API group count for a custom resource, because an operator for a whole cloud has hundreds.
 */
function definitionsOf(graph: Graph, workload: Resource, { ref }: Resource): Support[] {
  const { rbac } = resolverOf(graph);
  const grants = rbac.grantsOf(workload);
  if (grants.length === 0) return [];
  return (
    graph.catalog
      .entries()
      .map(({ kind }) => kind)
      .filter((kind) => (isBuiltIn(ref) ? !isBuiltIn(kind) : groupOf(kind) === groupOf(ref)))
      .filter((kind) => typeKey(kind) !== typeKey(ref))
      .filter((kind) => grants.some((grant) => rbac.coverageOf(grant, kind) === 'kind'))
      .flatMap((kind) => definitionOf(graph, kind) ?? [])
      // A package's own controller stops watching a kind as its owner removes it.
      .filter(({ metadata }) => !metadata.ownerReferences?.length)
      .map((object) => ({ object, isGuess: true }))
  );
}
