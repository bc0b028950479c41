'use client';

import type { ReactNode } from 'react';
import { useSource } from '../api/use-source';
import { Explorer } from '../graph/explorer';
import { OpenRuns } from './open-runs';
import { StuckSummary } from './stuck-summary';

export function OverviewScreen(): ReactNode {
  const { frozenAt } = useSource();
  const heading = (
    <>
      <h1 className="font-semibold">Stacks</h1>
      <p className="text-muted ml-1 flex-1 basis-0 truncate max-lg:hidden">
        Claims, composites, namespaces and packages, and the Usages between them.
      </p>
    </>
  );
  const aside = (
    <div className="flex flex-col gap-6 p-4">
      {!frozenAt && <OpenRuns />}
      <StuckSummary />
    </div>
  );
  return <Explorer heading={heading} aside={aside} />;
}
