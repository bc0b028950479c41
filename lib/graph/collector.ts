import { FINALIZER } from '@/lib/model/marks';
import type { Ref } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import { isLeftover } from './family';
import type { Graph } from './graph';

/** What Kubernetes' garbage collector takes, and what it spares. */

/** Its dependents are meant to outlive it. */
export function orphansDependents(owner: Resource): boolean {
  return finalizersOf(owner).includes(FINALIZER.orphan) || owner.traits.orphansDependents === true;
}

/**
 * The collector never deletes an object while it cannot look up one of its owners: a namespaced owner of a
 * cluster-scoped object, or one of a kind that the cluster does not serve.
 */
export function hasInvalidOwner(graph: Graph, { ref, metadata }: Resource): boolean {
  return (metadata.ownerReferences ?? []).some((owner) => {
    const present = graph.get(owner.uid);
    const isNamespaced = present
      ? present.ref.namespace !== undefined
      : graph.catalog.kindOf(owner)?.namespaced;
    if (isNamespaced === undefined) return graph.catalog.showsAbsence(owner);
    return isNamespaced && ref.namespace === undefined;
  });
}

/** The collector would take it now. */
export function isGarbage(graph: Graph, resource: Resource): boolean {
  return isLeftover(graph, resource) && !hasInvalidOwner(graph, resource);
}

/**
 * A bare API server, as in a test, has made its own Service but has no ServiceAccount `default`.
 * That comes from kube-controller-manager, which also runs the collector.
 */
export function hasNoCollector(graph: Graph): boolean {
  const inDefault = (kind: string, name: string): Ref => ({
    apiVersion: 'v1',
    kind,
    name,
    namespace: 'default',
  });
  const account = inDefault('ServiceAccount', 'default');
  return (
    graph.find(inDefault('Service', 'kubernetes')) !== undefined &&
    graph.catalog.showsAbsence(account) &&
    !graph.find(account)
  );
}
