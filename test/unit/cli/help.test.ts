import { describe, expect, it } from 'vitest';
import packageJson from '@/package.json';
import { callsIn, newProgram, parseOnly } from './calls';

const COMMANDS = newProgram().commands.map((command) => command.name());

it.for(['', ...COMMANDS])('teardown %s --help has examples, and each is a valid call', (command) => {
  const { stdout } = parseOnly([command, '--help'].filter(Boolean));
  const examples = callsIn(/\nExamples:\n((?: .*\n)+)/.exec(stdout)?.[1] ?? '');
  expect(examples.length).toBeGreaterThan(2);
  for (const args of examples) expect(parseOnly(args).stderr).toBe('');
});

it('--version prints the version of the package', () => {
  expect(parseOnly(['--version'])).toEqual({ stdout: `${packageJson.version}\n`, stderr: '' });
});

describe('a wrong call', () => {
  it.for([
    ['delete ns/a --dry-run=client', 'teardown plan'],
    ['delete ns/a --force', 'never strips a finalizer'],
    ['delete ns/a --from dump.yaml', 'Only a real cluster'],
    ['plan ns/a --force', 'See: teardown plan --help'],
    ['why --sandbox --context prod', 'See: teardown why --help'],
    ['ns/a', 'Put why, plan, delete or snapshot before the target.'],
    ['version', 'See: teardown --version'],
  ])('"%s" is followed by what to do', ([line, hint]) => {
    const [complaint, next] = parseOnly(line!.split(' ')).stderr.split('\n');
    expect([complaint, next]).toEqual([expect.stringMatching(/^error: /), expect.stringContaining(hint!)]);
  });
});
