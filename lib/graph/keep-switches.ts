import type { Resource } from '@/lib/model/resource';
import { resolverOf } from './controllers/resolver';
import type { Graph } from './graph';

type Answer = 'yes' | 'no' | 'unknown';

/** What the object stands for outlives it, by a switch of its own or of its Namespace. */
export function isKept(graph: Graph, resource: Resource): boolean {
  return resource.traits.external?.fate === 'kept' || isKeptByNamespace(graph, resource);
}

/** Its Namespace has the operator keep what the object stands for. */
export function isKeptByNamespace(graph: Graph, resource: Resource): boolean {
  return keepingByNamespace(graph, resource) === 'yes';
}

/** It is `unknown` if that depends on which namespaces its controller watches, and those could not be read. */
export function keepingByNamespace(graph: Graph, resource: Resource): Answer {
  const { ref, traits } = resource;
  if (!traits.external?.keptByNamespace || !ref.namespace) return 'no';
  const namespace = graph.find({ apiVersion: 'v1', kind: 'Namespace', name: ref.namespace });
  const switches = traits.external.keptByNamespace.filter(({ name }) =>
    namespace?.traits.keepSwitches?.includes(name),
  );
  if (switches.length === 0) return 'no';
  if (switches.some(({ unlessSingleNamespace }) => !unlessSingleNamespace)) return 'yes';
  return watchesSeveralNamespaces(graph, resource);
}

/** Of the object's controller, by its arguments and by its rights. */
function watchesSeveralNamespaces(graph: Graph, resource: Resource): Answer {
  const resolver = resolverOf(graph);
  const { workloads } = resolver.resolve(resource, resource.traits.external?.finalizer ?? '');
  const watchesOne = (workload: Resource): boolean => {
    const { watchedNamespaces } = workload.traits;
    if (Array.isArray(watchedNamespaces) && watchedNamespaces.length === 1) return true;
    const { rbac } = resolver;
    const grants = rbac.grantsOf(workload).filter((grant) => rbac.coverageOf(grant, resource.ref));
    return grants.length > 0 && grants.every(({ namespace }) => namespace === resource.ref.namespace);
  };
  if (workloads.some(watchesOne)) return 'no';
  return workloads.some(({ traits }) => traits.watchedNamespaces === 'unknown') ? 'unknown' : 'yes';
}
