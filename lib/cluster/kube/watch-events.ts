import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ApiError } from '../api-error';

interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
  object: { metadata: { resourceVersion: string }; code?: number; reason?: string; message?: string };
}

/**
 * Resolves when the server ends the stream. It does not use readline, which never ends when its input is destroyed, or
 * `for await`, which keeps the latest chunk of each of a thousand quiet watches, and so fills the old generation.
 */
export function readLines(body: Readable, onLine: (line: string) => void): Promise<void> {
  let unfinished = '';
  const nextChunk = (): string | null => (body.destroyed ? null : (body.read() as string | null));
  function takeChunks(): void {
    for (let chunk = nextChunk(); chunk !== null; chunk = nextChunk()) {
      const lines = chunk.split('\n');
      lines[0] = unfinished + (lines[0] ?? '');
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line) onLine(line);
    }
  }
  return new Promise((resolve, reject: (error: Error) => void) => {
    body.setEncoding('utf8').on('readable', () => {
      try {
        takeChunks();
      } catch (error) {
        reject(error as Error);
        body.destroy();
      }
    });
    finished(body, { writable: false }).then(resolve, reject);
  });
}

export function parseEvent(line: string): WatchEvent {
  try {
    return JSON.parse(line) as WatchEvent;
  } catch {
    // The parser's own message would quote the object.
    throw new Error('it sent a watch event that is not JSON');
  }
}

export function errorIn({ object }: WatchEvent): ApiError {
  return new ApiError(object.code ?? 500, object.reason ?? '', object.message ?? 'The watch failed.');
}
