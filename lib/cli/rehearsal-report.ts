import { label } from '@/lib/model/ref';
import type { Future, Rehearsal } from '@/lib/rehearse/rehearsal';
import { notesSection, table } from '@/lib/report/content/parts';
import type { Section } from '@/lib/report/report';

export function futuresOf({ plan, plain }: Rehearsal): [heading: string, future: Future][] {
  return [
    ['Rehearsal of this plan', plan],
    ['Rehearsal of a plain kubectl delete', plain],
  ];
}

/** The plan lists all that goes, so a rehearsal lists only what goes wrong. */
export function mishapsIn({ fates }: Future): Future['fates'] {
  return fates.filter(({ fate, why }) => fate !== 'gone' || why);
}

export function rehearsalSections(rehearsal: Rehearsal): Section[] {
  const assumed = rehearsal.assumptions.map((message) => ({ message }));
  return [
    ...futuresOf(rehearsal).map(([heading, future]) => futureSection(heading, future)),
    ...notesSection('The rehearsal assumed', 'neutral', assumed),
  ];
}

function futureSection(heading: string, future: Future): Section {
  const rows = mishapsIn(future).map(({ ref, fate, why = '' }) => [fate, label(ref), why]);
  return {
    heading,
    blocks: [
      { type: 'notes', tone: future.isClean ? 'good' : 'warn', notes: [{ message: future.summary }] },
      ...(rows.length > 0 ? [table(['Result', 'Object', 'Why'], rows)] : []),
    ],
  };
}
