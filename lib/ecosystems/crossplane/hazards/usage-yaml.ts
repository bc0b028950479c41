import { dump } from 'js-yaml';
import { digest } from '@/lib/model/digest';
import type { Graph } from '@/lib/graph/graph';
import { nameKey, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { gathered, type Work } from '@/lib/model/work';
import { LABEL } from '../marks';
import { isRendered } from '../render/rendered';
import { composedUsageAsYaml, type Link } from './composed-usage';

const NAMESPACED = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' };
const CLUSTER = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'ClusterUsage' };
const LEGACY = { apiVersion: 'apiextensions.crossplane.io/v1alpha1', kind: 'Usage' };
const LONGEST_NAME_STEM = 200;

/** One Usage of each needed object by each user, or nothing if a pair spans scopes, as no Usage can. */
export function* usagesAsYaml(
  graph: Graph,
  needed: readonly Resource[],
  users: readonly Resource[],
): Work<string | undefined> {
  const links = yield* gathered(users, (user) =>
    needed.filter((used) => used !== user).map((used) => ({ used, user })),
  );
  return yield* linksAsYaml(graph, links);
}

export function* linksAsYaml(graph: Graph, links: readonly Link[]): Work<string | undefined> {
  const ends = yield* gathered(links, ({ used, user }) => (user ? [used, user] : [used]));
  const namespaced = ends.filter(({ ref }) => ref.namespace !== undefined);
  if (namespaced.length > 0 && namespaced.length < ends.length) return undefined;
  const type = namespaced.length > 0 ? NAMESPACED : clusterScopedType(graph, ends);
  if (type === NAMESPACED && isVersionOne(graph)) return undefined;
  const usages = yield* gathered(
    links,
    (link) => composedUsageAsYaml(graph, type, link) ?? dump(usageOf(type, link), { lineWidth: -1 }),
  );
  return usages.join('---\n');
}

function isVersionOne({ catalog }: Graph): boolean {
  return catalog.kindOf(LEGACY) !== undefined && !catalog.kindOf(CLUSTER) && !catalog.kindOf(NAMESPACED);
}

/** A render seldom shows which version it is for, and both versions serve the older kind. */
function clusterScopedType(graph: Graph, ends: readonly Resource[]): TypeRef {
  const { catalog } = graph;
  const isUnknown = ends.some(isRendered) && !catalog.kindOf(CLUSTER) && !catalog.kindOf(NAMESPACED);
  return isUnknown || isVersionOne(graph) ? (catalog.kindOf(LEGACY) ?? LEGACY) : CLUSTER;
}

function usageOf({ apiVersion, kind }: TypeRef, { used, user, reason }: Link): object {
  const { ref: home, metadata } = user ?? used;
  const { namespace } = home;
  const end = ({ ref }: Resource): object => ({
    apiVersion: ref.apiVersion,
    kind: ref.kind,
    resourceRef: { name: ref.name, namespace: ref.namespace === namespace ? undefined : ref.namespace },
  });
  const words = user ? `${home.name}-uses-${used.ref.name}` : `protect-${home.name}`;
  const stem = words.slice(0, LONGEST_NAME_STEM).replace(/\W+$/, '');
  return {
    apiVersion,
    kind,
    metadata: {
      // Objects of different kinds often share a name.
      name: `${stem}-${digest(nameKey(home) + nameKey(used.ref)).slice(0, 5)}`,
      namespace,
      // Without this label, a foreground deletion of the user takes the Usage first.
      labels: user && { [LABEL.composite]: metadata.labels?.[LABEL.composite] ?? 'none' },
    },
    spec: { of: end(used), by: user && end(user), reason },
  };
}
