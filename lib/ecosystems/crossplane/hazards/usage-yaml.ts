import { dump } from 'js-yaml';
import { digest } from '@/lib/model/digest';
import type { Graph } from '@/lib/graph/graph';
import { nameKey, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { LABEL } from '../marks';

const NAMESPACED = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' };
const CLUSTER = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'ClusterUsage' };
const LEGACY = { apiVersion: 'apiextensions.crossplane.io/v1alpha1', kind: 'Usage' };
const LONGEST_NAME_STEM = 200;

/** One Usage of each needed object by each user, or nothing if a pair spans scopes, as no Usage can. */
export function usagesAsYaml(
  graph: Graph,
  needed: readonly Resource[],
  users: readonly Resource[],
): string | undefined {
  const ends = [...needed, ...users];
  const namespaced = ends.filter(({ ref }) => ref.namespace !== undefined);
  if (namespaced.length > 0 && namespaced.length < ends.length) return undefined;
  const type = namespaced.length > 0 ? NAMESPACED : clusterScopedType(graph);
  if (type === NAMESPACED && isVersionOne(graph)) return undefined;
  return users
    .flatMap((user) => needed.map((used) => dump(usageOf(type, used, user), { lineWidth: -1 })))
    .join('---\n');
}

function isVersionOne({ catalog }: Graph): boolean {
  return catalog.kindOf(LEGACY) !== undefined && !catalog.kindOf(CLUSTER) && !catalog.kindOf(NAMESPACED);
}

function clusterScopedType(graph: Graph): TypeRef {
  return isVersionOne(graph) ? (graph.catalog.kindOf(LEGACY) ?? LEGACY) : CLUSTER;
}

function usageOf({ apiVersion, kind }: TypeRef, used: Resource, user: Resource): object {
  const { namespace } = user.ref;
  const end = ({ ref }: Resource): object => ({
    apiVersion: ref.apiVersion,
    kind: ref.kind,
    resourceRef: { name: ref.name, namespace: ref.namespace === namespace ? undefined : ref.namespace },
  });
  const stem = `${user.ref.name}-uses-${used.ref.name}`.slice(0, LONGEST_NAME_STEM).replace(/\W+$/, '');
  return {
    apiVersion,
    kind,
    metadata: {
      // Objects of different kinds often share a name.
      name: `${stem}-${digest(nameKey(user.ref) + nameKey(used.ref)).slice(0, 5)}`,
      namespace,
      // Without this label, a foreground deletion of the user takes the Usage first.
      labels: { [LABEL.composite]: user.metadata.labels?.[LABEL.composite] ?? 'none' },
    },
    spec: { of: end(used), by: end(user) },
  };
}
