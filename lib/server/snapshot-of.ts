import type { Snapshot } from '@/lib/snapshot/snapshot';
import { takeSnapshot, type SnapshotOptions } from '@/lib/snapshot/take';
import type { OpenSource } from './opened';

/** Waits for the first sync, since half a graph shows owners and users as gone that are not. */
export async function snapshotOf(
  opened: Pick<OpenSource, 'source' | 'context' | 'snapshot'>,
  options: SnapshotOptions = {},
): Promise<Snapshot> {
  const { source, context, snapshot: earlier } = opened;
  await source.synced;
  const isNewNote = options.note !== undefined && options.note.trim() !== earlier?.note;
  return takeSnapshot(source, {
    ...options,
    context,
    note: options.note ?? earlier?.note,
    noteBy: earlier && (isNewNote ? (options.noteBy ?? '') : earlier.noteBy),
    takenBy: options.takenBy ?? earlier?.takenBy,
    messages: options.messages !== false && earlier?.hasMessages !== false,
  });
}
