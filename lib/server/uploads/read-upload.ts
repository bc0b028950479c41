import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Problem } from '@/lib/model/problem';
import type { Source } from '@/lib/source/source';
import { resultOf } from '@/lib/cluster/in-slices';
import { allowanceFor, NEEDS_MORE_MEMORY, tooMuch } from './allowance';
import { sourceFrom, type Answer, type Heading, type Question } from './transfer';

interface Upload extends Heading {
  source: Source;
  keptBytes: number;
}

/**
 * Parses in another process, with limits on its memory and time. A worker thread would not do, because
 * V8 ends the whole process when one runs out of memory in the middle of `JSON.parse`.
 */
export async function readUpload(
  bytes: Uint8Array,
  name: string,
  uploadMib: number,
  rules: readonly unknown[] = [],
  contentType?: string,
): Promise<Upload> {
  const rulesJson = Buffer.from(JSON.stringify(rules));
  const question: Question = { name, contentType, uploadMib, rulesBytes: rulesJson.length };
  const { readerHeapMib, readerMs } = allowanceFor(uploadMib);
  const flags = [
    `--max-old-space-size=${readerHeapMib}`,
    '--max-semi-space-size=4',
    '--expose-gc',
    '--single-threaded-gc',
  ];
  const program = createRequire(import.meta.url).resolve('#upload-reader');
  const reader = spawn(process.execPath, [...flags, program, JSON.stringify(question)], {
    // It has no use for the server's secrets.
    env: { NODE_ENV: 'production' },
    timeout: readerMs,
  });
  reader.stdin.on('error', () => undefined).write(rulesJson);
  reader.stdin.end(bytes);
  const [[code], complaints, received] = await Promise.all([
    once(reader, 'close') as Promise<[number | null]>,
    text(reader.stderr),
    receive(createInterface(reader.stdout)[Symbol.asyncIterator]()).catch((error: unknown) => error as Error),
  ]);
  if (reader.killed) throw tooMuch(name, `takes this server more than ${readerMs / 1000} s to read`);
  if (complaints.includes('out of memory')) throw tooMuch(name, NEEDS_MORE_MEMORY);
  // What it printed may quote the file.
  if (code !== 0) throw tooMuch(name, 'could not be read by this server');
  if (received instanceof Error) throw received;
  return received;
}

async function receive(lines: AsyncIterableIterator<string>): Promise<Upload> {
  const answer = JSON.parse(String((await lines.next()).value)) as Answer;
  if ('problem' in answer)
    throw new Problem(answer.problem.code, answer.problem.message, answer.problem.hint);
  const source = await sourceFrom(answer, lines);
  await resultOf(source.graph.readingEdges());
  return { ...answer, source };
}
