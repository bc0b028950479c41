import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { messageOf, Problem } from '@/lib/model/problem';
import type { SnapshotStore, StoredSnapshot } from '@/lib/snapshot/store';

const CONTENT = 'snapshot.json';
const SUMMARY = 'summary.json';

/** One folder for each snapshot, which gets its name only once it is whole. */
export class FolderSnapshots implements SnapshotStore {
  private readonly folder: string;

  constructor(stateDir: string) {
    this.folder = path.join(stateDir, 'snapshots');
  }

  async put(id: string, { summary, content }: StoredSnapshot): Promise<void> {
    const draft = path.join(this.folder, `${id}.draft`);
    const privately = { mode: 0o600, flush: true };
    try {
      await mkdir(draft, { recursive: true, mode: 0o700 });
      await writeFile(path.join(draft, CONTENT), content, privately);
      await writeFile(path.join(draft, SUMMARY), JSON.stringify(summary), privately);
      await rename(draft, path.join(this.folder, id));
    } catch (error) {
      await rm(draft, { recursive: true, force: true }).catch(() => undefined);
      throw this.unusable(error);
    }
  }

  async read(id: string): Promise<string | undefined> {
    return isId(id) ? this.unlessAbsent(readFile(path.join(this.folder, id, CONTENT), 'utf8')) : undefined;
  }

  async list(): Promise<{ id: string; summary: unknown }[]> {
    const listed = [];
    for (const id of ((await this.unlessAbsent(readdir(this.folder))) ?? []).filter(isId)) {
      listed.push({ id, summary: await this.summaryOf(id) });
    }
    return listed;
  }

  async remove(id: string): Promise<void> {
    if (isId(id)) await this.unlessAbsent(rm(path.join(this.folder, id), { recursive: true }));
  }

  /** One that is damaged must not hide the others. */
  private async summaryOf(id: string): Promise<unknown> {
    try {
      return JSON.parse(await readFile(path.join(this.folder, id, SUMMARY), 'utf8'));
    } catch {
      return undefined;
    }
  }

  private async unlessAbsent<Value>(work: Promise<Value>): Promise<Value | undefined> {
    try {
      return await work;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw this.unusable(error);
    }
  }

  private unusable(error: unknown): Problem {
    return new Problem(
      'storage',
      `The snapshots in ${this.folder} cannot be used: ${messageOf(error)}`,
      'Free some space, or set TEARDOWN_STATE_DIR to a folder that you can write.',
    );
  }
}

/** An id comes from a URL and becomes a folder's name. */
function isId(name: string): boolean {
  return z.uuid().safeParse(name).success;
}
