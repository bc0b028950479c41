import { rm, stat, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';

const RETRY_MS = 50;

/** Runs the task while holding a lock file of the kind that kubectl uses. One older than `staleMs` was abandoned. */
export async function withLockFile<Result>(
  lock: string,
  staleMs: number,
  task: () => Promise<Result>,
): Promise<Result> {
  while (!(await create(lock))) {
    const held = await stat(lock).catch(() => undefined);
    if (held && Math.abs(Date.now() - held.mtimeMs) > staleMs) await rm(lock, { force: true });
    else await setTimeout(RETRY_MS);
  }
  try {
    return await task();
  } finally {
    await rm(lock, { force: true });
  }
}

async function create(lock: string): Promise<boolean> {
  try {
    await writeFile(lock, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
