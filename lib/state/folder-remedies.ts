import { mkdir, open } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, Problem } from '@/lib/model/problem';
import { REMEDY_JOURNAL_FORMAT, type RemedyJournal } from '@/lib/run/remedies/journal';

/** One file of JSON lines, which several processes may append to at once. */
export function folderRemedies(stateDir: string): RemedyJournal {
  const file = path.join(stateDir, 'remedies.jsonl');
  return async (entry) => {
    try {
      await mkdir(stateDir, { recursive: true, mode: 0o700 });
      await appendLine(file, JSON.stringify({ format: REMEDY_JOURNAL_FORMAT, ...entry }));
    } catch (error) {
      throw new Problem(
        'storage',
        `The journal ${file} cannot be written: ${messageOf(error)}`,
        'Free some space, or set TEARDOWN_STATE_DIR to a folder that you can write.',
      );
    }
  };
}

async function appendLine(file: string, line: string): Promise<void> {
  const handle = await open(file, 'a+', 0o600);
  try {
    const { size } = await handle.stat();
    const last = size > 0 ? (await handle.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() : '\n';
    // A line that a crash cut short must not swallow this one.
    await handle.appendFile(`${last === '\n' ? '' : '\n'}${line}\n`);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}
