import type { Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';
import { forCloudDependents } from './cloud';
import { forDependents, forKeepers, forLeftovers, forOwnCleanup } from './ownership';
import { forReferrers } from './referrers';
import { forUsages, forUser } from './usages';
import type { Wait, WaitKnowledge, WaitReader } from './wait';

const FIRST: WaitReader[] = [forUsages, forUser, forDependents, forKeepers, forLeftovers, forOwnCleanup];

/** All that has to go before an object can. */
export function readWaits(resource: Resource, evidence: Evidence): Wait[] {
  const ecosystems: readonly WaitKnowledge[] = evidence.graph.ecosystems.list;
  const readers = [
    ...FIRST,
    ...ecosystems.flatMap(({ waits = [] }) => waits),
    forCloudDependents,
    forReferrers,
  ];
  return readers.flatMap((read) => read(resource, evidence));
}
