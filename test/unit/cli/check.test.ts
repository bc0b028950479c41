import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runCli } from '../../support/cli';

const [CLEAN, RISKY] = ['render', 'render-platform'].map((name) => `test/fixtures/files/${name}.yaml`) as [
  string,
  string,
];

it('passes a clean render, and says what a render cannot show', async () => {
  const { code, stdout } = await runCli(['check', '--from', CLEAN]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^No risk .* XPlat\/p\. .*--observed-resources\.\n$/),
  ]);
});

it('fails a risky render on standard input, with no cluster', async () => {
  const { code, stdout } = await runCli(['check', '-f', '-', '-o', 'markdown'], {
    stdin: readFileSync(RISKY),
  });
  expect([code, stdout]).toEqual([
    3,
    expect.stringContaining('```yaml\n# Add this to the Composition of XPlatform.'),
  ]);
  // Not the date that every render has.
  expect(/As of:\*\* (\d{4})/.exec(stdout)?.[1]).toBe(String(new Date().getUTCFullYear()));
});

it.for([
  ['an empty render', ['-f', '-'], 1, 'no YAML or JSON'],
  ['a slip in a target', ['xplat/q', '-f', CLEAN], 1, 'is not in the files'],
  ['a slip in a namespace', ['-n', 'teem', '--from', CLEAN], 1, 'is not in the files'],
  ['a render and a cluster', ['-f', CLEAN, '--context', 'prod'], 2, 'without a cluster'],
] as const)('does not take %s for clean', async ([, args, exit, words]) => {
  const { code, stdout, stderr } = await runCli(['check', ...args], { stdin: '' });
  expect([code, stdout, stderr]).toEqual([exit, '', expect.stringContaining(words)]);
});
