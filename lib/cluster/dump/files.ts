import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isProblem, messageOf, Problem } from '@/lib/model/problem';
import { isYamlOrJson } from './file-names';
import { tooManyBytes } from './limits';

const STANDARD_INPUT = '-';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
};

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

/** The file itself, or the YAML and JSON files in a folder, in order of name. */
export async function filesAt(path: string, isRecursive: boolean): Promise<string[]> {
  const files = (await filesInFolder(path, isRecursive))?.filter(isYamlOrJson) ?? [path];
  if (files.length === 0) throw noFilesIn(path, isRecursive);
  return files;
}

export function noFilesIn(folder: string, isRecursive: boolean): Problem {
  return new Problem(
    'bad-file',
    `The folder "${folder}" has no .yaml, .yml or .json file.`,
    isRecursive ? undefined : 'To read the folders in it too, add -R.',
  );
}

/** All that are not hidden. Nothing if the path is not a folder. */
export async function filesInFolder(path: string, isRecursive: boolean): Promise<string[] | undefined> {
  try {
    return path !== STANDARD_INPUT && (await stat(path)).isDirectory()
      ? await walk(path, isRecursive)
      : undefined;
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function walk(folder: string, isRecursive: boolean): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const files: string[] = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en'))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    // A link to a folder does not count as one here, so the walk cannot loop.
    if (entry.isDirectory()) files.push(...(isRecursive ? await walk(path, true) : []));
    else files.push(path);
  }
  return files;
}

/** Stops at the limit, since a pipe or a device may never end. */
export async function readUpTo(path: string, mostBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    if (path !== STANDARD_INPUT && (await stat(path)).size > mostBytes) throw tooManyBytes(path);
    const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
    for await (const chunk of stream as AsyncIterable<Uint8Array>) {
      size += chunk.length;
      if (size > mostBytes) throw tooManyBytes(nameOf(path));
      chunks.push(chunk);
    }
  } catch (error) {
    throw isProblem(error) ? error : unreadable(path, error);
  }
  return Buffer.concat(chunks);
}

function unreadable(path: string, error: unknown): Problem {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new Problem('bad-file', `Cannot read ${nameOf(path)}: ${cause}.`);
}
