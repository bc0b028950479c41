import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '@/lib/cluster/dump/limits';
import { MOST_TROUBLE, troubleIn } from '@/lib/cluster/dump/pod-logs';

/** An eighth of what a server accepts by default. */
const ROOM = 4 * 1024 * 1024;

/**
 * A folder's logs can be far over the limit of an upload, so only the lines that the server would use are sent.
 * A log that is too large or unreadable gets no excerpt, and the server then names it in a note.
 */
export async function excerptsOf(logs: File[]): Promise<Map<File, Blob>> {
  const excerpts = new Map<File, Blob>();
  let room = ROOM;
  // What the small ones leave of their share goes to the large ones.
  for (const [index, log] of logs.toSorted((a, b) => a.size - b.size).entries()) {
    const text = await textOf(log).catch(() => undefined);
    if (text === undefined) continue;
    const share = Math.min(MOST_TROUBLE, room / (logs.length - index));
    const excerpt = new Blob(text ? [troubleIn(text, share).join('\n'), '\n'] : []);
    // With no room, a log would seem to have no trouble.
    if (share > 0) excerpts.set(log, excerpt);
    room -= excerpt.size;
  }
  return excerpts;
}

/** Fails for a log that is too large. */
async function textOf(log: File): Promise<string> {
  const stream = /\.gz$/i.test(log.name)
    ? log.stream().pipeThrough(new DecompressionStream('gzip'))
    : log.stream();
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LIMITS.logs.each) controller.error(new RangeError('The log is too large.'));
      else controller.enqueue(chunk);
    },
  });
  return legacyHookDecode(await new Response(stream.pipeThrough(limit)).arrayBuffer(), 'utf-8');
}
