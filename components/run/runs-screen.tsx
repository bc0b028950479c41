'use client';

import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSource } from '../api/use-source';
import { useUrl } from '../navigation/use-url';
import { ButtonLink } from '../ui/button';
import { Page, PageTitle } from '../ui/page';
import { PagedList } from '../ui/paged-list';
import { Failure, Loading, Placeholder } from '../ui/placeholder';
import { RunLink } from './run-link';
import { useRuns } from './use-runs';

export function RunsScreen(): ReactNode {
  const { href } = useUrl();
  const { frozenAt } = useSource();
  const { runs, error } = useRuns();
  return (
    <Page>
      <PageTitle title="Runs">
        Every teardown of this source, whether it was started here or in a terminal.
      </PageTitle>
      {!runs && (error ? <Failure error={error} /> : <Loading>Loading runs</Loading>)}
      {runs?.length === 0 && frozenAt && (
        <Placeholder icon={History} title="Nothing runs here">
          A dump or a snapshot cannot be changed. You can still review and rehearse a plan.
        </Placeholder>
      )}
      {runs?.length === 0 && !frozenAt && (
        <Placeholder
          icon={History}
          title="No runs yet"
          action={<ButtonLink href={href('/')}>Pick something to tear down</ButtonLink>}
        >
          A run starts when you confirm a plan. It goes on after you close the tab.
        </Placeholder>
      )}
      {runs && runs.length > 0 && (
        <PagedList items={runs} className="card divide-y overflow-hidden">
          {(run) => (
            <li key={run.id}>
              <RunLink run={run} />
            </li>
          )}
        </PagedList>
      )}
    </Page>
  );
}
