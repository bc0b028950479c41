import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { runCli } from '../../support/cli';

const DUMP = ['--from', 'test/fixtures/cases/secret-gone.yaml'];
const STACK = ['--from', 'test/fixtures/snapshots/format-1.json'];

describe.concurrent('teardown snapshot', () => {
  it('writes JSON that --from reads, with the findings of its source', async () => {
    const taken = await runCli(['snapshot', 'xcluster/platform', '--note', 'Look', ...DUMP]);
    expect(taken).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('snapshot of XCluster/platform'),
    });
    expect(JSON.parse(taken.stdout)).toMatchObject({ format: 1, note: 'Look', hasMessages: true });
    expect(taken.stdout).not.toContain('CANARY');
    const [before, after] = await Promise.all([
      runCli(['why', '-o', 'json', ...DUMP]),
      runCli(['why', '-o', 'json', '--from', '-'], { stdin: taken.stdout }),
    ]);
    expect(before.code).toBe(3);
    expect(after.code).toBe(3);
    expect(JSON.parse(after.stdout).findings).toEqual(JSON.parse(before.stdout).findings);
  });

  it('leaves the messages out of a snapshot that has them', async () => {
    const { stdout } = await runCli(['snapshot', '--no-messages', '-o', 'json', ...STACK]);
    expect(JSON.parse(stdout)).toMatchObject({ hasMessages: false, takenBy: 'you' });
    expect(readFileSync(STACK[1]!, 'utf8')).toContain('credentials secret');
    expect(stdout).not.toContain('credentials secret');
  });

  it('says whose snapshot it is, and does not say that what that left out is gone', async () => {
    expect(await runCli(['why', 'namespace/monitoring', ...STACK])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^This is a snapshot of .* UTC, taken by you\.[^]*Namespace\/monitoring is not in it/,
      ),
    });
  });
});
