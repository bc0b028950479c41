import type { CatalogueEntry } from '@/lib/graph/controllers/entry';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

interface Binding {
  binding: Resource;
  account: Ref;
}

const bindingsFor = memoize((graph, workload): Binding[] =>
  graph.all(by.type('ClusterRoleBinding.rbac.authorization.k8s.io')).flatMap((binding) =>
    (binding.subjects ?? [])
      .filter(({ kind, name }) => kind === 'ServiceAccount' && `-${name}`.endsWith(`-${workload}`))
      .map(({ kind, name, namespace }) => ({
        binding,
        account: { apiVersion: 'v1', kind, name, namespace },
      })),
  ),
);

/** A ClusterRoleBinding outlives a controller's namespace, and the account that it names shows where the controller ran. */
export function bindingsLeftBy(graph: Graph, entry: CatalogueEntry | undefined): Binding[] {
  const locator = entry?.remover.locator;
  if (!locator || !('workload' in locator)) return [];
  const { name, mayBeHidden, serves } = locator.workload;
  return mayBeHidden && !serves ? bindingsFor(graph, name) : [];
}
