import type { ReactNode } from 'react';
import { nameKey, type Ref } from '@/lib/model/ref';
import { FullRef } from './names';
import { PagedList } from './paged-list';

/** Objects by their full names. `first` is how many are shown at first. */
export function RefList({ refs, first }: { refs: readonly Ref[]; first: number }): ReactNode {
  return (
    <PagedList items={refs} first={first} className="card divide-y">
      {(ref) => (
        <li key={ref.uid ?? nameKey(ref)} className="px-3 py-2">
          <FullRef of={ref} />
        </li>
      )}
    </PagedList>
  );
}
