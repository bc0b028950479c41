import { isStructured, textOf, type Message } from '@/lib/model/message';
import { label, type Ref } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import type { Origin } from '../origin';
import type { Block, Cell, Note, Report, Section, Tone } from '../report';

/** What the reports of a finding, a plan and a run have in common. */

const PARTIAL_SCOPE: Report['facts'][number] = ['Covers', 'only what its author may list'];

export function frameOf({
  cluster,
  isDump,
  asOf,
  withMessages,
  isPartial,
}: Origin): Pick<Report, 'facts' | 'footnotes'> {
  return {
    facts: [
      [isDump ? 'Dump' : 'Cluster', cluster],
      ['As of', timeOf(asOf)],
      ...(isPartial ? [PARTIAL_SCOPE] : []),
    ],
    footnotes: [
      ...(withMessages ? [] : ['Controller messages are left out.']),
      'Exported by Teardown. The cluster may have changed since.',
    ],
  };
}

/** In UTC, since the reader may be anywhere. */
export function timeOf(time: number | string): string {
  return `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
}

export function nameOfTargets(targets: readonly Ref[]): string {
  return listOf(targets.map(label), 2) || 'nothing';
}

/** Only letters that need no quoting in a header or a shell. */
export function fileNameOf(what: string, subject: Ref | undefined): string {
  const name = subject?.name.replace(/[^a-z0-9]+/gi, '-').slice(0, 60);
  return ['teardown', what, name].filter(Boolean).join('-');
}

export function table(columns: string[], rows: (Cell | Message)[][]): Block {
  const cellOf = (cell: Cell | Message): Cell =>
    typeof cell === 'string' || isStructured(cell) ? { text: textOf(cell) } : cell;
  return { type: 'table', columns, rows: rows.map((row) => row.map(cellOf)) };
}

/** A section with nothing to list is left out. */
export function tableSection(heading: string, columns: string[], rows: (Cell | Message)[][]): Section[] {
  return rows.length === 0 ? [] : [{ heading, blocks: [table(columns, rows)] }];
}

export function notesSection(
  heading: string,
  tone: Tone,
  notes: readonly { message: Message; hint?: Message }[],
): Section[] {
  const texts = notes.map(({ message, hint }): Note => ({ message: textOf(message), hint: textOf(hint) }));
  return notes.length === 0 ? [] : [{ heading, blocks: [{ type: 'notes', tone, notes: texts }] }];
}
