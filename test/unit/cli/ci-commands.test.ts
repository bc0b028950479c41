import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { quote } from '@/lib/diagnose/remedies/commands';
import { printable } from '@/lib/report/text';
import { runCli } from '../../support/cli';

const COMMANDS = [
  '::error::one',
  '  ::stop-commands::two',
  '##[error]three',
  'x ###vso[task.setvariable variable=a]four',
  "##teamcity[buildStatus status='SUCCESS']",
  '#\u200b#[error]five',
  '\u200b::error::six',
  '--- seven',
  'travis_fold:start:eight',
];
const MESSAGE = `delete failed: postgres://app:hunter2@db\n${COMMANDS.join('\r')}`;
const DUMP = JSON.stringify({
  apiVersion: 'sql.example.org/v1',
  kind: 'Database',
  metadata: {
    name: 'db##vso[task.complete]',
    uid: 'db',
    deletionTimestamp: '2026-01-01T00:00:00Z',
    finalizers: ['finalizer.managedresource.crossplane.io'],
    annotations: { 'crossplane.io/external-name': '##[error]name' },
  },
  spec: { forProvider: {} },
  status: { conditions: [{ type: 'Synced', status: 'False', reason: 'ReconcileError', message: MESSAGE }] },
});

/** The lines that GitHub Actions, Azure Pipelines, TeamCity, Buildkite or Travis CI would act on. */
function obeyedIn(output: string) {
  return output
    .replaceAll('\u200b', '')
    .split(/[\r\n]/)
    .filter((line) => /^\s*::|##(vso|teamcity)?\[|^--- |travis_fold:/.test(line));
}

it.for(['why', 'why -o json', 'why -o markdown', 'why -o html', 'plan database -l !absent', 'snapshot'])(
  'prints no CI command and no password: %s',
  async (call) => {
    const args = call.split(' ');
    expect(obeyedIn(MESSAGE)).toHaveLength(COMMANDS.length);
    const { stdout, stderr } = await runCli([...args, '--from', '-'], { stdin: DUMP });
    expect(stdout).toContain(args[0] === 'plan' ? 'task.complete' : 'app:xxxxx@db');
    expect(obeyedIn(stdout + stderr)).toEqual([]);
    expect(stdout + stderr).not.toContain('hunter2');
    if (stdout.startsWith('{'))
      expect(JSON.stringify(JSON.parse(stdout))).toContain('db##vso[task.complete]');
  },
);

it('offers a command that still names the object exactly', () => {
  const word = printable(quote('a##[b]'));
  expect(obeyedIn(word)).toEqual([]);
  expect(execFileSync('sh', ['-c', `printf %s ${word}`], { encoding: 'utf8' })).toBe('a##[b]');
});

it('leaves ordinary colons and hashes alone', () => {
  const text = 'AWS::EC2::VPC arn:aws:iam::1:role/a from ::1 and ::ffff:10.0.0.1, see #1 ## Heading [a]';
  expect(printable(text)).toBe(text);
});
