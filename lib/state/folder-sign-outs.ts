import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, Problem } from '@/lib/model/problem';
import { Listeners } from './listeners';
import { SIGN_OUT_RETENTION_MS, type SignOuts } from './sign-outs';

const STORE_ID = 'store-id';
const PRIVATELY = { mode: 0o600, flush: true };

/** Each is an empty file. A new folder, as a new Pod has, gets a new id, which ends every session. */
export async function folderSignOuts(stateDir: string): Promise<SignOuts> {
  const folder = path.join(stateDir, 'sign-outs');
  const fileOf = (session: string): string => path.join(folder, session);
  const listeners = new Listeners<undefined>();
  const unusable = (error: unknown): never => {
    throw new Problem(
      'storage',
      `Sign-outs cannot be kept in ${folder}: ${messageOf(error)}`,
      'Free some space, or set TEARDOWN_STATE_DIR to a folder that you can write.',
    );
  };
  return {
    storeId: await prepare(folder).catch(unusable),
    async add(session) {
      await writeFile(fileOf(session), '', PRIVATELY).catch(unusable);
      listeners.tell(undefined);
    },
    has: (session) => Promise.resolve(existsSync(fileOf(session))),
    hasHeardOf: (session) => existsSync(fileOf(session)),
    subscribe: (listener) => listeners.add(listener),
  };
}

/** Drops what has expired, and gives the folder's id. */
async function prepare(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of (await readdir(folder)).filter((each) => each !== STORE_ID)) {
    const file = path.join(folder, name);
    if (Date.now() - (await stat(file)).mtimeMs > SIGN_OUT_RETENTION_MS) await rm(file, { force: true });
  }
  const idFile = path.join(folder, STORE_ID);
  if (!existsSync(idFile)) await writeFile(idFile, crypto.randomUUID(), PRIVATELY);
  return readFile(idFile, 'utf8');
}
