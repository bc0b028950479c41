import { stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { FolderRuns } from '@/lib/state/folder-runs';
import { tryLock } from '@/lib/state/process-lock';
import { scratchFolder } from '../../support/cli';

const note = (message: string) =>
  ({ seq: 1, at: '2030-01-01T00:00:00.000Z', type: 'status', status: 'running', message }) as const;

describe('a lock in the state folder', () => {
  it('goes to one of many who find it abandoned at once', async () => {
    const file = path.join(scratchFolder(), 'lock');
    /** Out of step, so that one may judge the old lock just as another makes the new one. */
    async function tryAfter(calls: number) {
      for (let call = 0; call < calls; call += 1) await stat(path.dirname(file));
      return tryLock(file);
    }
    for (let round = 0; round < 10; round += 1) {
      await writeFile(file, JSON.stringify({ pid: process.pid, host: hostname(), since: 0 }));
      const locks = await Promise.all(Array.from({ length: 16 }, (_, index) => tryAfter(index)));
      const taken = locks.filter((lock) => lock !== undefined);
      expect(taken).toHaveLength(1);
      await taken[0]!.release();
    }
  });

  it('keeps a writer that was suspended from harming the work of its successor', async () => {
    const folder = scratchFolder();
    const store = new FolderRuns(folder);
    const suspended = await store.open('one');
    await utimes(path.join(folder, 'runs', 'one.jsonl.lock'), 0, 0);
    const successor = await store.open('one');
    await successor.append([note('successor')]);

    await expect(suspended.append([note('late')])).rejects.toThrow('has lost its hold on run one');
    await suspended.close();
    expect([await store.read('one'), await store.hasWriter('one')]).toEqual([[note('successor')], true]);
    await successor.close();
  });
});
