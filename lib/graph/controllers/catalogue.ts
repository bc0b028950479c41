import { firstAnswer } from '@/lib/model/ecosystems';
import type { TypeRef } from '@/lib/model/ref';
import { matchesAny } from '@/lib/model/wildcard';
import type { Graph } from '../graph';
import type { CatalogueEntry, CatalogueKnowledge } from './entry';

/** What the ecosystems know of a finalizer on an object of this kind. */
export function lookUp(graph: Graph, finalizer: string, type: TypeRef): CatalogueEntry | undefined {
  const ecosystems: readonly CatalogueKnowledge[] = graph.ecosystems.list;
  return firstAnswer(ecosystems, ({ finalizers }) =>
    finalizers?.find((entry) => matchesAny(entry.finalizers, finalizer) && entry.appliesTo(type)),
  );
}
