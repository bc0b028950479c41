import type { Graph } from '@/lib/graph/graph';
import { prunedBy } from '@/lib/graph/managers';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import type { Resource } from '@/lib/model/resource';

/** The targets, then all that would go with them. */
export function scopeOf(graph: Graph, targets: Resource[]): Set<Resource> {
  const scope = new Set(targets.flatMap(({ ref }) => graph.get(ref.uid) ?? []));
  for (const resource of scope) {
    for (const member of below(graph, resource)) scope.add(member);
  }
  return scope;
}

/** What an object owns, claims, contains, defines or prunes. */
export function below(graph: Graph, resource: Resource): Resource[] {
  return [...objectsFrom(graph, resource, 'owns', 'claims'), ...contentOf(graph, resource)];
}

/** A namespace, a definition or a manager deletes its content itself, whoever owns that. */
export function contentOf(graph: Graph, resource: Resource): Resource[] {
  if (resource.role === 'namespace') return objectsFrom(graph, resource, 'contains');
  return resource.role === 'crd' || resource.role === 'xrd'
    ? objectsTo(graph, resource, 'defined-by')
    : prunedBy(graph, resource);
}
