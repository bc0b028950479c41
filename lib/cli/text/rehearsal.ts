import { label } from '@/lib/model/ref';
import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import { futuresOf, mishapsIn } from '../plan/rehearsal-report';
import { color, paragraph, safe } from '../terminal';

export function formatRehearsal(rehearsal: Rehearsal): string {
  const assumed = rehearsal.assumptions.map((assumption) => paragraph('  - ', assumption));
  return [
    ...futuresOf(rehearsal).map(([heading, future]) => formatFuture(heading, future)),
    [color.bold('The rehearsal assumed'), ...assumed].join('\n'),
  ].join('\n\n');
}

function formatFuture(heading: string, future: Future): string {
  const lines = mishapsIn(future).flatMap(({ ref, fate, why }) => [
    `  ${color.yellow(fate.padEnd(9))} ${safe(label(ref))}`,
    ...(why ? [color.dim(paragraph(' '.repeat(12), safe(why)))] : []),
  ]);
  const paint = future.isClean ? color.green : color.yellow;
  return [`${color.bold(heading)}: ${paint(future.summary)}`, ...lines].join('\n');
}
