import Link from 'next/link';
import type { ReactNode } from 'react';
import { count, listOf } from '@/lib/model/wording';
import type { SourceInfo } from '@/lib/server/handlers/source';
import { useSource } from '../api/use-source';
import { useUrl } from '../navigation/use-url';
import { useRuns } from '../run/use-runs';

/** What to say when there are no findings. */
export function NothingStuck(): ReactNode {
  const source = useSource();
  const { href } = useUrl();
  // A run knows at once that a step is stuck, while the cluster as a whole is given time to sort itself out.
  const stalled = useRuns().runs?.find(({ status, stuck }) => status === 'running' && stuck > 0);
  if (!stalled) return describe(source);
  return (
    <>
      Nothing has been held up for long, but{' '}
      <Link href={href(`/runs/${stalled.id}`)} className="text-ink underline">
        a run is waiting on {count(stalled.stuck, 'stuck object')}
      </Link>
      .
    </>
  );
}

/** Finding nothing shows only as much as was read. */
function describe({ type, isPartial, status: { unread } }: SourceInfo): string {
  if (type === 'dump') return 'Nothing in this dump is stuck. It may not have all of the cluster.';
  if (type === 'snapshot') return 'Nothing in this snapshot was stuck when it was taken.';
  if (isPartial)
    return 'No deletion that you may see is being held up. You may not list all of this cluster.';
  if (unread.length === 0) return 'No deletion is being held up.';
  return `No deletion that Teardown can see is being held up. It could not read ${listOf(unread.map(({ name }) => name))}.`;
}
