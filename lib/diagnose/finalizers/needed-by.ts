import { lookUp } from '@/lib/graph/controllers/catalogue';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Ref } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';

/** What a rule says that the cleanup needs: the object, or else the name that it would have. */
export function neededBy(graph: Graph, resource: Resource): Ref[] {
  const { namespace } = resource.ref;
  return finalizersOf(resource).flatMap((finalizer) => {
    const { kinds = [], sameLabel = '' } = lookUp(graph, finalizer, resource)?.needs ?? {};
    const [usual] = kinds;
    const name = resource.metadata.labels?.[sameLabel];
    if (!usual || !name) return [];
    const found = kinds
      .flatMap((kind) => graph.all(by.type(kind)))
      .find(
        ({ ref, metadata }) =>
          ref.namespace === namespace && (metadata.labels?.[sameLabel] ?? ref.name) === name,
      );
    return found?.ref ?? { ...graph.catalog.typeNamed(usual), name, namespace };
  });
}
