import { Help } from 'commander';
import picocolors from 'picocolors';
import { withControlsEscaped } from '@/lib/model/json-text';
import { textOf, type Message } from '@/lib/model/message';
import { printable } from '@/lib/report/text';

const { FORCE_COLOR = '' } = process.env;
const isWanted = FORCE_COLOR === '' ? process.stdout.isTTY : !['0', 'false'].includes(FORCE_COLOR);

/** picocolors turns colour on for any CI, but a log is better without it. */
export const color = picocolors.createColors(isWanted ? picocolors.isColorSupported : false);

/** Cluster text stays text: no escape sequence, CI command, line break or change of direction gets through. */
export function safe(text: Message): string {
  return printable(textOf(text)).replace(/\s*[\n\t]\s*/g, ' ');
}

/** Prose that starts after `lead`, and on a terminal goes on beneath itself. A log keeps whole lines, for grep. */
export function paragraph(lead: string, text: string): string {
  if (!process.stdout.isTTY) return lead + text;
  const wrapped = new Help().boxWrap(text, process.stdout.columns - lead.length);
  return lead + wrapped.replaceAll('\n', `\n${' '.repeat(lead.length)}`);
}

/** The answer, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** All that is not the answer, on standard error. */
export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(withControlsEscaped(JSON.stringify(value, undefined, 2)));
}
