import { isGarbage } from '@/lib/graph/collector';
import { ownersOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import { ANNOTATION } from '@/lib/model/marks';
import { nameKey, typeKey, type Ref } from '@/lib/model/ref';
import { annotationOf, isTerminating, type Resource } from '@/lib/model/resource';
import { planKnowledgeOf } from '@/lib/plan/knowledge';
import { leftoversOf } from '@/lib/plan/targets';
import type { Source } from '@/lib/source/source';

/** What a search looked through. With no namespace or names, any will do. */
export interface Search {
  kinds: readonly Kind[];
  namespace?: string;
  names?: readonly string[];
}

/**
 * The roots that an earlier attempt of a search may have deleted, by someone who may not mark their parts.
 * Nothing shows that the search matched them, so they count only if the cluster is already taking all that they left.
 */
export async function unmarkedRoots({ graph, cluster }: Source, search: Search): Promise<Ref[]> {
  if (!cluster) return [];
  const roots = new Map<string, Ref>();
  for (const part of graph.resources()) {
    if (!isTerminating(part) || annotationOf(part, ANNOTATION.trail) || !isGarbage(graph, part)) continue;
    const candidates = possibleRootsOf(graph, part, search);
    if (candidates.some((ref) => roots.has(nameKey(ref)))) continue;
    const root = candidates.find((ref) => isBeingCollected(graph, ref, part));
    const { namespace, name } = part.ref;
    if (root && !(await cluster.can({ verb: 'patch', type: part.ref, namespace, name })))
      roots.set(nameKey(root), root);
  }
  return [...roots.values()];
}

function possibleRootsOf(graph: Graph, part: Resource, { kinds, namespace, names }: Search): Ref[] {
  const owners = ownersOf(graph, part)
    .map(({ ref }) => ref)
    .filter((owner) => kinds.some((kind) => typeKey(kind) === typeKey(owner)));
  const labelled = kinds.flatMap((kind) =>
    planKnowledgeOf(graph).flatMap(
      ({ lostParts }) => lostParts?.rootInLabels(part, kind, graph.ecosystems.roleOfKind(kind)) ?? [],
    ),
  );
  return [...owners, ...labelled].filter(
    (ref) =>
      !graph.find(ref) &&
      (names?.includes(ref.name) ?? true) &&
      (!namespace || !ref.namespace || ref.namespace === namespace),
  );
}

function isBeingCollected(graph: Graph, root: Ref, part: Resource): boolean {
  const kind = graph.catalog.kindOf(root);
  const left = leftoversOf(graph, root, kind && graph.ecosystems.roleOfKind(kind));
  return left.includes(part) && left.every((one) => isTerminating(one) || isGarbage(graph, one));
}
