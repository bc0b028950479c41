import type { ReactNode } from 'react';
import { leftSuspended } from '@/lib/run/describe';
import type { Run } from '@/lib/run/run';
import { Commands } from '../ui/commands';
import { FullRef } from '../ui/names';
import { PagedList } from '../ui/paged-list';
import { Section } from '../ui/section';

export function StillSuspended({ run }: { run: Run }): ReactNode {
  const suspended = leftSuspended(run);
  if (suspended.length === 0) return null;
  return (
    <Section
      title="Still suspended"
      count={suspended.length}
      description="Remove what was deleted from the source, or it comes back. Then resume these, in this order."
    >
      <PagedList items={suspended} first={12} className="card divide-y">
        {({ ref, resume }) => (
          <li key={ref.uid} className="flex flex-col gap-2 px-3 py-2">
            <FullRef of={ref} />
            <Commands commands={[resume]} />
          </li>
        )}
      </PagedList>
    </Section>
  );
}
