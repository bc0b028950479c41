import type { Command } from 'commander';

/** Ends a command's help with examples, and with any further remarks. */
export function withExamples(command: Command, examples: readonly string[], ...remarks: string[]): Command {
  const list = ['Examples:', ...examples.map((example) => `  ${example}`)].join('\n');
  return command.addHelpText('after', `\n${[list, ...remarks].join('\n\n')}`);
}

const NO_SAVED_SOURCE =
  'Only a real cluster can be deleted from. To try it on a copy: teardown plan --rehearse';

/** What a person who is used to kubectl, or to the other commands, is after with an option that `delete` lacks. */
const INSTEAD_OF_DELETE_OPTION = new Map([
  ['--dry-run', 'To see what would go, and change nothing: teardown plan'],
  ['--force', 'A run never strips a finalizer. To see what holds an object: teardown why'],
  ['--all', 'Name the targets, or pick them by label with -l.'],
  ['--cascade', 'A run always removes what goes with its targets, in order.'],
  ['--wait', 'A run always waits until all is gone. --timeout says for how long.'],
  ['--ignore-not-found', 'An absent target already counts as done, unless you pass --must-exist.'],
  ['--from', NO_SAVED_SOURCE],
  ['--sandbox', NO_SAVED_SOURCE],
]);

/** Follows each of Commander's complaints about a call with what to do about it. */
export function withHints(command: Command): Command {
  return command.configureOutput({
    outputError: (complaint, write) => write(`${complaint}${hintFor(command, complaint)}\n`),
  });
}

function hintFor(command: Command, complaint: string): string {
  const [, unknown = ''] = /unknown (?:option|command) '([^'=]+)/.exec(complaint) ?? [];
  if (command.parent) {
    const instead = command.name() === 'delete' ? INSTEAD_OF_DELETE_OPTION.get(unknown) : undefined;
    return instead ?? `See: teardown ${command.name()} --help`;
  }
  if (unknown === 'version') return 'See: teardown --version';
  return unknown.includes('/')
    ? 'Put why, plan, delete or snapshot before the target.'
    : 'See: teardown --help';
}
