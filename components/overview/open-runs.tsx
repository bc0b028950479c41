import type { ReactNode } from 'react';
import { isOpen } from '@/lib/run/run';
import { RunLink } from '../run/run-link';
import { useRuns } from '../run/use-runs';
import { ErrorNotice } from '../ui/notice';
import { PagedList } from '../ui/paged-list';
import { Loading } from '../ui/placeholder';
import { Section } from '../ui/section';

export function OpenRuns(): ReactNode {
  const { runs, error } = useRuns();
  const open = runs?.filter(({ status }) => isOpen(status));
  return (
    <Section title="Runs under way" count={open?.length || undefined}>
      {!open && (error ? <ErrorNotice error={error} /> : <Loading>Loading runs</Loading>)}
      {open?.length === 0 && <p className="text-muted">None. Select a stack to review its teardown.</p>}
      {open && open.length > 0 && (
        <PagedList items={open} first={5} className="card divide-y overflow-hidden">
          {(run) => (
            <li key={run.id}>
              <RunLink run={run} />
            </li>
          )}
        </PagedList>
      )}
    </Section>
  );
}
