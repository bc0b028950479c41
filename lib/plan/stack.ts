import { childrenOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { memoize } from '@/lib/graph/memoize';
import { isComposing } from '@/lib/model/crossplane';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

/**
 * What a claim or XR composes. Its other dependents, such as its connection Secret, are not parts:
 * they follow it. The id may be that of an XR that is already gone.
 */
export function partsOf(graph: Graph, id: string): readonly Resource[] {
  const parent = graph.get(id);
  return parent && !isComposing(parent) ? [] : composedBy(graph, id);
}

const composedBy = memoize((graph, id): readonly Resource[] => {
  const isListed = ({ ref }: Resource): boolean =>
    graph.edgesTo(ref.uid, 'composes').some(({ from }) => from.id === id);
  return childrenOf(graph, id).filter((child) => !isFollower(child) || isListed(child));
});

function isFollower({ ref, role }: Resource): boolean {
  return role === 'config-usage' || (role === 'plain' && typeKey(ref) === 'Secret');
}

/** The parts of a claim or XR at every depth. */
export function partsBelow(graph: Graph, id: string): readonly Resource[] {
  return partsOf(graph, id).length === 0 ? [] : composedBelow(graph, id);
}

const composedBelow = memoize((graph, id): readonly Resource[] => {
  // Each has one parent, so only the top can be met again, where XRs own each other.
  const partsUnder = (parent: string): Resource[] =>
    composedBy(graph, parent).filter(({ ref }) => ref.uid !== id);
  const found = partsUnder(id);
  for (const part of found) {
    if (isComposing(part)) for (const nested of partsUnder(part.ref.uid)) found.push(nested);
  }
  return found;
});
