import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, it } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import { clusterState } from '@/lib/state/cluster-state';
import type { ControlPlane } from '../../support/control-plane';
import { teardownOn } from '../../support/on-plane';
import { kubectl } from './helm';

const TEARDOWN_SECRET = 's'.repeat(32);

export function describeClusterState(plane: ControlPlane) {
  const open = (namespace: string, user?) =>
    clusterState(plane.connect(user), {
      namespace,
      secret: TEARDOWN_SECRET,
      retentionMs: 86_400_000,
      clock: realClock,
      warn: () => undefined,
    });

  // Alone, because it keeps this process busy, and the stand-in for Crossplane lives here too.
  describe('state in the cluster', () => {
    it('holds a plan of 10,000 steps and a snapshot of 20,000 objects', async ({ expect }) => {
      await kubectl(plane, 'create', 'namespace', 'large');
      const [writing, reading] = await Promise.all([open('large'), open('large')]);
      const [started] = readFileSync('test/fixtures/state/format-1/runs/stored.jsonl', 'utf8')
        .split('\n', 1)
        .map((line) => JSON.parse(line));
      // Each gets UIDs of its own, which are what does not compress.
      const copies = (originals: object[], length: number) =>
        Array.from({ length }, (_, index) =>
          JSON.parse(
            JSON.stringify(originals[index % originals.length]).replace(/(?<="uid":")[^"]+/g, () =>
              randomUUID(),
            ),
          ),
        );
      started.plan.removes = copies(started.plan.removes, 10_000);
      const ended = { seq: 2, at: started.at, type: 'status', status: 'done' };
      const writer = await writing.runs.open('large');
      await writer.append([started]);
      await writer.append([ended]);
      await writer.close();
      expect(JSON.stringify(await reading.runs.read('large')).length).toBe(
        JSON.stringify([started, ended]).length,
      );

      const snapshot = JSON.parse(readFileSync('test/fixtures/snapshots/format-1.json', 'utf8'));
      const content = JSON.stringify({ ...snapshot, objects: copies(snapshot.objects, 20_000) });
      await writing.snapshots.put('large', { summary: 'large', content });
      expect((await reading.snapshots.read('large')) === content).toBe(true);
      await expect
        .poll(() => reading.snapshots.list(), { timeout: 30_000 })
        .toEqual([{ id: 'large', summary: 'large' }]);

      const stored = () =>
        kubectl(plane, 'get', 'cm', '-n', 'large', '-l', 'kube-teardown/state=snapshot', '-o', 'name');
      expect((await stored()).trim().split('\n').length).toBeGreaterThan(2);
      await writing.snapshots.remove('large');
      expect(await stored()).toBe('');
    });

    it('is not listed as empty with another secret', async ({ expect }) => {
      await kubectl(plane, 'create', 'namespace', 'signed');
      const state = await open('signed');
      const at = new Date().toISOString();
      await state.dealtWith.append({ seq: 1, at, actor: 'alice', ids: [], isDealtWith: true });
      const writer = await state.runs.open('one');
      await writer.append([{ seq: 1, at, type: 'status', status: 'done' }]);
      await writer.close();
      state.close();
      const listWith = (secret: string) =>
        teardownOn(plane).run(['runs', '--state-namespace=signed'], { env: { TEARDOWN_SECRET: secret } });
      expect(await listWith(TEARDOWN_SECRET)).toMatchObject({ code: 0, stderr: '' });
      expect(await listWith('x'.repeat(32))).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(/^error: 2 stored records cannot be read.*another TEARDOWN_SECRET/),
      });
    });

    it('says at the start what it lacks', async ({ expect }) => {
      await expect(open('absent')).rejects.toThrow('The state namespace "absent" does not exist.');
      await expect(open('default', 'viewer')).rejects.toThrow(
        /^viewer may not get configmaps, .* in the state namespace "default"/,
      );
      const { code, stderr } = await teardownOn(plane).run(['serve', '--state-namespace=default'], {
        env: { TEARDOWN_SECRET: 'short' },
      });
      expect({ code, stderr }).toEqual({
        code: 2,
        stderr: expect.stringContaining('--state-namespace needs TEARDOWN_SECRET, of at least 32'),
      });
    });
  });
}
