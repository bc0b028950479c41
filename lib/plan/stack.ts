import { childrenOf, presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { memoize } from '@/lib/graph/memoize';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';

/**
 * What a claim or XR composes. Its other dependents, such as its connection Secret, are not parts:
 * they follow it. The id may be that of an XR that is already gone.
 */
export function partsOf(graph: Graph, id: string): readonly Resource[] {
  const parent = graph.get(id);
  return parent && !isComposing(parent) ? [] : composedBy(graph, id);
}

/** The present claim or XR that has this among its parts. */
export function composerOf(graph: Graph, resource: Resource): Resource | undefined {
  const parent = presentParentOf(graph, resource);
  return parent && isComposing(parent) && isPart(graph, resource, parent.ref.uid) ? parent : undefined;
}

/** An object, then all that it is a part of, nearest first. */
export function withComposers(graph: Graph, resource: Resource): Resource[] {
  // A Set's iterator also visits what is added on the way, and ends even where XRs own each other.
  const line = new Set([resource]);
  for (const below of line) line.add(composerOf(graph, below) ?? below);
  return [...line];
}

const composedBy = memoize((graph, id): readonly Resource[] =>
  childrenOf(graph, id).filter((child) => isPart(graph, child, id)),
);

function isPart(graph: Graph, { ref, role }: Resource, parentId: string): boolean {
  const isFollower = role === 'config-usage' || (role === 'plain' && typeKey(ref) === 'Secret');
  return !isFollower || graph.edgesTo(ref.uid, 'composes').some(({ from }) => from.id === parentId);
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
