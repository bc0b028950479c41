import { describe, expect, it } from 'vitest';
import { formatSnapshot } from '@/lib/snapshot/file';
import { takeSnapshot } from '@/lib/snapshot/take';
import { runCli } from '../../support/cli';
import { sandboxSource } from './support';

const MAP = '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a","namespace":"b"}}';
const why = (stdin: string, ...args: string[]) => runCli(['why', '--from', '-', ...args], { stdin });
const share = async (stdin: string, ...args: string[]) =>
  (await runCli(['snapshot', '--from', '-', ...args], { stdin })).stdout;

const whole = { ...takeSnapshot(await sandboxSource(), { takenBy: 'ada', note: 'First' }), objects: [] };

describe('an all-clear', () => {
  it.each([[], ['-o', 'json'], ['-o', 'markdown']])(
    'of a snapshot of a dump says so: %j',
    async (...args) => {
      const { code, stdout } = await why(await share(MAP), ...args);
      expect([code, stdout]).toEqual([0, expect.stringContaining('A dump may not have all of the cluster.')]);
    },
  );

  it('is not headed as if the file were a cluster', async () => {
    const { stdout } = await why(MAP, '-o', 'markdown');
    expect(stdout).toMatch(/Dump\W+standard input/);
    expect(stdout).not.toMatch(/Cluster\W+standard input/);
  });

  it('names what the taker of a snapshot could not list, and nothing if that is nothing', async () => {
    expect((await why(formatSnapshot(whole))).stdout).toBe('Nothing is stuck.\n');
    const kinds = whole.catalog.kinds.map((entry) =>
      entry.kind.kind === 'Secret' ? { ...entry, namespaces: ['b'] } : entry,
    );
    const filtered = formatSnapshot({ ...whole, catalog: { ...whole.catalog, kinds } });
    expect((await why(filtered)).stdout).toContain(
      'Teardown could not read secrets outside the namespace b,',
    );
  });
});

describe('a snapshot that is shared again', () => {
  it('does not put a new note under the name of its taker', async () => {
    const second = await share(formatSnapshot(whole), '--note', 'Second');
    expect((await why(await share(second))).stderr).toContain(
      'taken by ada. A note that someone added later says: Second',
    );
  });

  it("keeps its taker's own note as theirs", async () => {
    expect((await why(await share(formatSnapshot(whole)))).stderr).toContain('by ada. Its note says: First');
  });
});
