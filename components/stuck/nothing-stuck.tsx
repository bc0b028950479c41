import Link from 'next/link';
import type { ReactNode } from 'react';
import { count } from '@/lib/model/wording';
import type { SourceInfo } from '@/lib/server/api-types';
import { useSource } from '../api/use-source';
import { useUrl } from '../navigation/use-url';
import { useRuns } from '../run/use-runs';

/** What to say when there are no findings. */
export function NothingStuck({ caveats = [] }: { caveats?: string[] }): ReactNode {
  const source = useSource();
  const { href } = useUrl();
  // A run knows at once that a step is stuck, while the cluster as a whole is given time to sort itself out.
  const stalled = useRuns().runs?.find(({ status, stuck }) => status === 'running' && stuck > 0);
  if (!stalled) return [verdictOn(source, caveats), ...caveats].join(' ');
  return (
    <>
      Nothing has been held up for long, but{' '}
      <Link href={href(`/runs/${stalled.id}`)} className="text-ink underline">
        a run is waiting on {count(stalled.stuck, 'stuck object')}
      </Link>
      . {caveats.join(' ')}
    </>
  );
}

function verdictOn({ type, isPartial }: SourceInfo, caveats: string[]): string {
  if (isPartial) return 'No deletion that you may see is being held up.';
  if (type === 'dump') return 'Nothing in this dump is stuck.';
  if (type === 'snapshot') return 'Nothing in this snapshot was stuck when it was taken.';
  return caveats.length > 0
    ? 'No deletion that Teardown can see is being held up.'
    : 'No deletion is being held up.';
}
