import type { Command } from 'commander';
import { commandFirst, createProgram } from '@/lib/cli/program';

export const newProgram = () => createProgram(() => Promise.resolve());

/** Parses a command line as the real program does, but does nothing. Returns what Commander printed. */
export function parseOnly(args: string[]) {
  const program = newProgram();
  const printed = { stdout: '', stderr: '' };
  const capture = (command: Command) =>
    command.configureOutput({
      writeOut: (text) => (printed.stdout += text),
      writeErr: (text) => (printed.stderr += text),
    });
  capture(program);
  for (const command of program.commands) capture(command).action(() => undefined);
  try {
    program.parse(commandFirst(args, program.commands), { from: 'user' });
  } catch (error) {
    if (printed.stdout + printed.stderr === '') throw error;
  }
  return printed;
}

/** The arguments of each `teardown ...` or `npm start -- ...` that starts a line or follows a pipe. */
export function callsIn(text: string): string[][] {
  const calls = text
    .replace(/\\\n/g, ' ')
    .matchAll(/(?:^ *|\| |exec |(?:content|command): )(?:teardown|npm start --)( [^>#|\n]*|$)/gm);
  return [...calls].map(([, rest]) => rest!.match(/'[^']*'|"[^"]*"|\S+/g) ?? []);
}
