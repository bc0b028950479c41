import { label } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import { futuresOf, mishapsIn } from '../rehearsal-report';
import { color, paragraph, safe } from '../terminal';

export function formatRehearsal(rehearsal: Rehearsal): string {
  const assumed = rehearsal.assumptions.map((assumption) => paragraph('  - ', safe(assumption)));
  return [
    ...futuresOf(rehearsal).map(([heading, future]) => formatFuture(heading, future)),
    [color.bold('The rehearsal assumed'), ...assumed].join('\n'),
  ].join('\n\n');
}

function formatFuture(heading: string, future: Future): string {
  const mishaps = mishapsIn(future);
  // What only stays follows from the rest, and is most of a plan that is blocked.
  const staying = mishaps.filter(({ fate, why }) => fate === 'stays' && !why);
  const lines = mishaps
    .filter(({ fate, why }) => fate !== 'stays' || why)
    .flatMap(({ ref, fate, why }) => [
      `  ${color.yellow(fate.padEnd(9))} ${safe(label(ref))}`,
      ...(why ? [color.dim(paragraph(' '.repeat(12), safe(why)))] : []),
    ]);
  if (staying.length > 0)
    lines.push(`  ${color.yellow('stays    ')} ${safe(listOf(staying.map(({ ref }) => label(ref))))}`);
  const paint = future.isClean ? color.green : color.yellow;
  return [`${color.bold(heading)}: ${paint(future.summary)}`, ...lines].join('\n');
}
