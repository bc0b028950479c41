import { link, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';

const REFRESH_MS = 10_000;
/** Process ids are reused, and mean nothing on another host, so a lock also has to be fresh. */
const STALE_AFTER_MS = 60_000;
const RETRY_MS = 25;

const holderSchema = z.object({ pid: z.number(), host: z.string(), since: z.number() });

export interface Lock {
  isHeld(): Promise<boolean>;
  release(): Promise<void>;
}

export async function isLocked(file: string): Promise<boolean> {
  return (await stateOf(file)) === 'held';
}

/** Nothing if another process has it. */
export async function tryLock(file: string): Promise<Lock | undefined> {
  const holder = { pid: process.pid, host: hostname(), since: performance.timeOrigin };
  const content = JSON.stringify({ ...holder, tenure: crypto.randomUUID() });
  if (!(await create(file, content))) {
    await removeIfAbandoned(file);
    if (!(await create(file, content))) return undefined;
  }
  const isHeld = async (): Promise<boolean> => (await readFile(file, 'utf8').catch(() => '')) === content;
  const refresh = (): void => void utimes(file, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(refresh, REFRESH_MS).unref();
  return {
    isHeld,
    async release() {
      clearInterval(timer);
      if (await isHeld()) await rm(file, { force: true });
    },
  };
}

/** Waits long enough for an abandoned lock to go stale. */
export async function waitForLock(file: string): Promise<Lock | undefined> {
  const deadline = performance.now() + STALE_AFTER_MS + REFRESH_MS;
  for (;;) {
    const lock = await tryLock(file);
    if (lock || performance.now() > deadline) return lock;
    await delay(RETRY_MS);
  }
}

/** A dead local process loses its lock at once, which libraries that go by age alone do not allow. */
async function stateOf(file: string): Promise<'free' | 'held' | 'abandoned'> {
  try {
    const [content, { mtimeMs }] = await Promise.all([readFile(file, 'utf8'), stat(file)]);
    const { pid, host, since } = holderSchema.parse(JSON.parse(content));
    if (Date.now() - mtimeMs > STALE_AFTER_MS) return 'abandoned';
    if (host !== hostname()) return 'held';
    // In a container, the process after a crash often has the same id.
    const isRunning = pid === process.pid ? since === performance.timeOrigin : isAlive(pid);
    return isRunning ? 'held' : 'abandoned';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'free' : 'abandoned';
  }
}

/** Under a lock of its own. Otherwise two could find it abandoned, and one remove what the other then made. */
async function removeIfAbandoned(file: string): Promise<void> {
  if ((await stateOf(file)) !== 'abandoned') return;
  const guard = await tryLock(`${file}.removal`);
  if (!guard) return;
  try {
    if ((await stateOf(file)) === 'abandoned') await rm(file, { force: true });
  } finally {
    await guard.release();
  }
}

/** By a link, so that no one ever sees the lock without its holder. */
async function create(file: string, content: string): Promise<boolean> {
  const draft = `${file}.${crypto.randomUUID()}`;
  try {
    await writeFile(draft, content);
    await link(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
