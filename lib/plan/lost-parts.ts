import { isLeftover, parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import { LABEL } from '@/lib/model/marks';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

/** Crossplane's labels still tie a part to its stack when an XR between the two is gone. */

/** The leftovers that are labelled as belonging to this namespace, claim or root XR. */
export function lostPartsOf(graph: Graph, { ref, role, metadata }: Resource): readonly Resource[] {
  if (role === 'namespace') return leftoversClaimedFrom(graph, ref.name);
  if (role === 'claim') return leftoversOfClaim(graph, ref);
  if (role !== 'composite' || metadata.labels?.[LABEL.composite] !== ref.name) return [];
  // The label holds only a name, so it says nothing if another root has that name too.
  const namesakes = graph.all(by.roleAndName('composite', ref.name));
  if (namesakes.some((other) => other.ref.uid !== ref.uid && other.ref.namespace === ref.namespace))
    return [];
  return graph
    .all(by.rootComposite(ref.name))
    .filter((part) => isLeftover(graph, part))
    .filter((part) => ref.namespace === undefined || part.ref.namespace === ref.namespace)
    .filter(
      (part) => parentOf(graph, part)?.presence === 'missing' && hasScopeOf(graph, part, ref.namespace),
    );
}

export function leftoversOfClaim(graph: Graph, { name, namespace = '' }: Ref): Resource[] {
  return leftoversClaimedFrom(graph, namespace).filter(
    ({ metadata }) => metadata.labels?.[LABEL.claimName] === name,
  );
}

/** Looked for once, because a namespace can have thousands of claims. */
const leftoversClaimedFrom = memoize((graph, namespace): readonly Resource[] =>
  graph.all(by.claimedFrom(namespace)).filter((part) => isLeftover(graph, part)),
);

/** Whether the lost parent of a part lived in the given namespace, or in none. */
export function hasScopeOf(graph: Graph, part: Resource, namespace: string | undefined): boolean {
  return (parentOf(graph, part)?.ref ?? part.ref).namespace === namespace;
}
