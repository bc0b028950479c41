import { label } from '@/lib/model/ref';
import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import { color, safe } from '../terminal';

export function formatRehearsal({ plan, plain, assumptions }: Rehearsal): string {
  return [
    formatFuture('Rehearsal of this plan', plan),
    formatFuture('Rehearsal of a plain kubectl delete', plain),
    [color.bold('The rehearsal assumed'), ...assumptions.map((assumption) => `  - ${assumption}`)].join('\n'),
  ].join('\n\n');
}

function formatFuture(heading: string, { isClean, summary, fates }: Future): string {
  const lines = fates.flatMap(({ ref, fate, why }) => {
    const paint = fate === 'gone' && !why ? color.green : color.yellow;
    return [
      `  ${paint(fate.padEnd(9))} ${safe(label(ref))}`,
      ...(why ? [color.dim(`            ${safe(why)}`)] : []),
    ];
  });
  return [`${color.bold(heading)}: ${(isClean ? color.green : color.yellow)(summary)}`, ...lines].join('\n');
}
