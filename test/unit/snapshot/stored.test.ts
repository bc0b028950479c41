import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Plans } from '@/lib/run/plans';
import type { Replicas } from '@/lib/run/store';
import { VirtualClock } from '@/lib/sandbox/clocks/virtual-clock';
import { MOST_OPEN, RECHECK_MS, StoredSnapshots } from '@/lib/server/stored-snapshots';
import { parseSnapshot } from '@/lib/snapshot/file';
import { MemorySnapshotStore } from '@/lib/snapshot/memory-store';
import { FolderSnapshots } from '@/lib/state/folder-snapshots';
import { scratchFolder } from '../../support/cli';
import { noRehearsal } from '../../support/memory';

const SNAPSHOT = parseSnapshot(readFileSync('test/fixtures/snapshots/format-1.json', 'utf8'), 'fixture');

const inFolder = (folder: string) => new StoredSnapshots(new FolderSnapshots(folder), new VirtualClock());

describe.each([
  ['files', () => new FolderSnapshots(scratchFolder())],
  ['memory', () => new MemorySnapshotStore()],
])('snapshots in %s', (_, newStore) => {
  it('are listed newest first, and opened by another server, until they are removed', async () => {
    const [store, clock] = [newStore(), new VirtualClock()];
    const [one, other] = [new StoredSnapshots(store, clock), new StoredSnapshots(store, clock)];
    expect(await other.list()).toEqual([]);
    const older = await one.add({ ...SNAPSHOT, takenAt: '2020-01-01T00:00:00.000Z' });
    const newer = await one.add(SNAPSHOT);
    expect(await other.list()).toEqual([newer, older]);
    const [here, there] = [await one.open(newer.id), await other.open(newer.id)];
    expect(there.snapshot).toMatchObject({ origin: 'taken', note: SNAPSHOT.note });

    await one.remove(newer.id);
    expect(here.closed.aborted).toBe(true);
    await clock.advance(RECHECK_MS);
    await expect(other.open(newer.id)).rejects.toMatchObject({ code: 'not-found' });
    await expect(other.remove(newer.id)).rejects.toMatchObject({ code: 'not-found' });
    expect(await other.list()).toEqual([older]);
  });
});

describe('stored snapshots', () => {
  it('keeps only so many open, and opens the others again', async () => {
    const snapshots = new StoredSnapshots(new MemorySnapshotStore(), new VirtualClock());
    const opened = [];
    for (let index = 0; index <= MOST_OPEN; index += 1)
      opened.push(await snapshots.open((await snapshots.add(SNAPSHOT)).id));
    expect(opened.filter(({ closed }) => closed.aborted)).toEqual([opened[0]]);
    expect((await snapshots.open(opened[0]!.id)).closed.aborted).toBe(false);
  });

  it("lets another replica find a snapshot's plan, which the cluster itself never takes for its own", async () => {
    const plans = new Map<string, string>();
    const replicas = {
      keepPlan: async (id: string, json: string) => void plans.set(id, json),
      findPlan: async (id: string) => plans.get(id),
    } as Replicas;
    const store = new MemorySnapshotStore();
    const [one, other] = [1, 2].map(() => new StoredSnapshots(store, new VirtualClock(), replicas));
    const [first, second] = [await one!.add(SNAPSHOT), await one!.add(SNAPSHOT)];
    const { teardowns, source } = await one!.open(first.id);
    const plan = await teardowns.plan(first.targets!);
    expect(await (await other!.open(first.id)).teardowns.plans.load(plan.id)).toEqual(plan);
    for (const stranger of [
      (await other!.open(second.id)).teardowns.plans,
      new Plans(source, noRehearsal, replicas),
    ]) {
      await expect(stranger.load(plan.id)).rejects.toMatchObject({ code: 'not-found' });
    }
  });

  it('keeps files private, and takes no id for a path', async () => {
    const folder = scratchFolder();
    const key = (await inFolder(folder).add(SNAPSHOT)).id.replace('snapshot-', '');
    expect(statSync(path.join(folder, 'snapshots', key, 'snapshot.json')).mode & 0o077).toBe(0);
    for (const id of ['snapshot-', 'snapshot-..', `snapshot-../snapshots/${key}`]) {
      await expect(inFolder(folder).open(id)).rejects.toMatchObject({ code: 'not-found' });
      await expect(inFolder(folder).remove(id)).rejects.toMatchObject({ code: 'not-found' });
    }
    expect(readdirSync(path.join(folder, 'snapshots'))).toEqual([key]);
  });

  it('explains a damaged one, which can still be removed', async () => {
    const folder = scratchFolder();
    const snapshots = inFolder(folder);
    const { id } = await snapshots.add(SNAPSHOT);
    writeFileSync(path.join(folder, 'snapshots', id.replace('snapshot-', ''), 'snapshot.json'), '{"type"');
    await expect(snapshots.open(id)).rejects.toThrow('is a damaged snapshot');
    await snapshots.remove(id);
    expect(await snapshots.list()).toEqual([]);
  });

  it('says when its folder cannot be written', async () => {
    const file = path.join(scratchFolder(), 'a-file');
    writeFileSync(file, '');
    await expect(inFolder(file).add(SNAPSHOT)).rejects.toMatchObject({ code: 'storage' });
  });
});
