import { Option, type Command } from 'commander';
import { FORMATS, type Format } from '@/lib/report/formats';
import { render } from '@/lib/report/render';
import type { Report } from '@/lib/report/report';
import { print, printJson } from './terminal';

export interface OutputOptions {
  output?: 'json' | Format;
  messages?: boolean;
}

/** A command's answer in each of its forms. Only the one that is asked for is worked out. */
export interface Answer {
  text(): string;
  json(): unknown;
  report(): Report;
}

export function addOutputOptions(command: Command): Command {
  const output = new Option('-o, --output <format>', 'print JSON, one HTML file, or Markdown for a ticket');
  return command
    .optionsGroup('Output:')
    .addOption(output.choices(['json', ...FORMATS]))
    .option('--no-messages', "leave out controllers' messages, which can hold account IDs");
}

export async function printAnswer(answer: Answer, { output }: OutputOptions): Promise<void> {
  if (output === 'json') printJson(answer.json());
  else if (output) print(await render(answer.report(), output));
  else print(answer.text());
}
