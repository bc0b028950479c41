import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/diagnose/finding';
import { textOf } from '@/lib/model/message';
import { nameKey } from '@/lib/model/ref';
import { useGraphLink } from '../graph/use-graph-link';
import { FullRef } from '../ui/names';

/** The proof of a finding: who waits for whom, down to the root cause. */
export function Chain({ finding: { chain, cause } }: { finding: Finding }): ReactNode {
  const graphLink = useGraphLink();
  const causeIndex = chain.findLastIndex(({ ref }) => nameKey(ref) === nameKey(cause));
  return (
    <ol className="card p-3">
      {chain.map(({ ref, note }, index) => (
        <li key={index} className="group flex gap-3">
          <span className="flex flex-col items-center">
            <span
              className={clsx(
                'mt-1.5 size-2 shrink-0 rounded-full',
                index === causeIndex ? 'bg-warn ring-warn/25 ring-3' : 'bg-edge',
              )}
            />
            <span className="bg-line mt-1.5 w-px flex-1 group-last:hidden" />
          </span>
          <div className="min-w-0 pb-3 group-last:pb-0">
            {ref.uid === undefined ? (
              <FullRef of={ref} />
            ) : (
              <Link href={graphLink(ref.uid, 'finalizers')} prefetch={false} className="hover:underline">
                <FullRef of={ref} />
              </Link>
            )}
            {index === causeIndex && (
              <span className="text-warn ml-2 text-xs font-medium whitespace-nowrap">Root cause</span>
            )}
            <p className="text-muted wrap-anywhere">{textOf(note)}</p>
          </div>
        </li>
      ))}
    </ol>
  );
}
