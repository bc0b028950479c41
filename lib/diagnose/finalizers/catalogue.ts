import type { Graph } from '@/lib/graph/graph';
import { firstAnswer } from '@/lib/model/ecosystems';
import type { TypeRef } from '@/lib/model/ref';
import type { CatalogueEntry, FinalizerKnowledge } from './entry';

const patterns = new WeakMap<CatalogueEntry, RegExp>();

function patternOf(entry: CatalogueEntry): RegExp {
  const known = patterns.get(entry);
  if (known) return known;
  const alternatives = entry.finalizers.map((name) => name.replaceAll('.', '\\.').replaceAll('*', '.*'));
  const pattern = new RegExp(`^(${alternatives.join('|')})$`);
  patterns.set(entry, pattern);
  return pattern;
}

/** What the ecosystems know of a finalizer on an object of this kind. */
export function lookUp(graph: Graph, finalizer: string, { kind }: TypeRef): CatalogueEntry | undefined {
  const ecosystems: readonly FinalizerKnowledge[] = graph.ecosystems.list;
  return firstAnswer(ecosystems, ({ finalizers }) =>
    finalizers?.find((entry) => (entry.kind ?? kind) === kind && patternOf(entry).test(finalizer)),
  );
}
