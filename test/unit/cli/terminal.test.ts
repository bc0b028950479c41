import { expect, it } from 'vitest';
import { runCli } from '../../support/cli';

const COLUMNS = 60;
const PRETEND = `Object.assign(process.stdout,{isTTY:true,columns:${COLUMNS}})`;
const TERMINAL = { TERM: 'xterm', NODE_OPTIONS: `--import=data:text/javascript,${PRETEND}` };
const BLOCKED_PLAN = ['plan', 'xeks/eks', '--from', 'test/fixtures/cases/in-use.yaml'];

it('colours and wraps its answer on a terminal, and NO_COLOR turns the colour off', async () => {
  const [coloured, plain] = await Promise.all([
    runCli(BLOCKED_PLAN, { env: TERMINAL }),
    runCli(BLOCKED_PLAN, { env: { ...TERMINAL, NO_COLOR: '1' } }),
  ]);
  expect(coloured.stdout).toContain('\x1b[31mBlocked');
  expect(plain.stdout).toBe(coloured.stdout.replace(/\x1b\[\d+m/g, ''));

  const [blocker = ''] = plain.stdout.split('\n\n');
  expect(blocker).toMatch(/^Blocked\n {2}- Release\/ingress uses.*\n {4}\S[^]*--include-users/);
  expect(blocker.split('\n').filter((line) => line.length > COLUMNS)).toEqual([]);
  expect(plain.stdout).toMatch(/to remove.*\n\nIt cannot start: Release\/ingress uses/);
});

it('explains the sandbox with no kubeconfig, in whole lines without colour for a log', async () => {
  const { code, stdout, stderr } = await runCli(['why', '--sandbox'], { env: { CI: 'true' } });
  expect({ code, stderr }).toEqual({ code: 3, stderr: expect.stringContaining('a made-up cluster') });
  expect(stdout).toMatch(
    /^AppClaim\/\S+ \(in search\) is paused, so its controller will not finish deleting it\.$/m,
  );
  expect(stdout).not.toContain('\x1b');
});

it('colours a pipe only if FORCE_COLOR asks for it', async () => {
  const answers = await Promise.all(
    ['1', '0'].map((FORCE_COLOR) => runCli(BLOCKED_PLAN, { env: { FORCE_COLOR } })),
  );
  expect(answers.map(({ stdout }) => stdout.includes('\x1b'))).toEqual([true, false]);
});
