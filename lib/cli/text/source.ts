import { timeOf } from '@/lib/report/content/parts';
import type { OpenSource } from '@/lib/server/opened';
import { safe } from '../terminal';

/** What a person has to know of a source that is not a cluster as it is now. */
export function introOf({ type, snapshot }: OpenSource): string | undefined {
  if (type === 'sandbox')
    return 'This is the sandbox, a made-up cluster. Any commands below are only for show.';
  if (!snapshot) return undefined;
  const { cluster, takenAt, takenBy, note, noteBy } = snapshot;
  const origin = `This is a snapshot of ${cluster.name}, as of ${timeOf(takenAt)}${takenBy && `, taken by ${takenBy}`}.`;
  return safe(
    note
      ? `${origin} ${noteBy === undefined ? 'Its note' : `A note that ${noteBy || 'someone'} added later`} says: ${note}`
      : origin,
  );
}
