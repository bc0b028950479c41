import { label } from '@/lib/model/ref';
import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import { notesSection, table } from '@/lib/report/content/parts';
import type { Section } from '@/lib/report/report';

export function rehearsalSections({ plan, plain, assumptions }: Rehearsal): Section[] {
  const assumed = assumptions.map((message) => ({ message }));
  return [
    futureSection('Rehearsal of this plan', plan),
    futureSection('Rehearsal of a plain kubectl delete', plain),
    ...notesSection('The rehearsal assumed', 'neutral', assumed),
  ];
}

/** The plan lists all that goes, so only what goes wrong is listed here. */
function futureSection(heading: string, { isClean, summary, fates }: Future): Section {
  const rows = fates
    .filter(({ fate, why }) => fate !== 'gone' || why)
    .map(({ ref, fate, why = '' }) => [fate, label(ref), why]);
  return {
    heading,
    blocks: [
      { type: 'notes', tone: isClean ? 'good' : 'warn', notes: [{ message: summary }] },
      ...(rows.length > 0 ? [table(['Fate', 'Object', 'Why'], rows)] : []),
    ],
  };
}
