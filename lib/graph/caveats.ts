import { qualifiedPlural } from '@/lib/model/kind';
import { label } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import { excerptOf } from './excerpt';
import { foldGaps } from './fold-gaps';
import type { Graph } from './graph';

/** Finding nothing shows only as much as was read. These sentences name the rest, if there is any. */
export function caveatsOf(graph: Graph): string[] {
  const { catalog } = graph;
  const targets = excerptOf(graph)?.targets.map(label) ?? [];
  // A dump has no list of the kinds that it lacks.
  const unread = catalog.isComplete ? foldGaps(catalog.gaps()).map(({ name }) => name) : [];
  const stale = catalog.entries().filter(({ state, isUnserved }) => state === 'stale' && !isUnserved);
  return [
    !catalog.isComplete && 'A dump may not have all of the cluster.',
    targets.length > 0 && `This snapshot is only of ${listOf(targets)}.`,
    unread.length > 0 && `Teardown could not read ${listOf(unread)}, so a cause there is not seen.`,
    stale.length > 0 &&
      `Changes to ${listOf(stale.map(({ kind }) => qualifiedPlural(kind)))} may have been missed.`,
  ].filter((caveat) => caveat !== false);
}
