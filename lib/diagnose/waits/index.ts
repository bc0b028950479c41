import type { Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';
import { forCloudDependents } from './cloud';
import { forDependents, forKeepers, forLeftovers, forOwnCleanup } from './ownership';
import { forReferrers } from './referrers';
import { forUsages, forUser } from './usages';
import type { Wait, WaitKnowledge, WaitReader } from './wait';

const FIRST: WaitReader[] = [forUsages, forUser, forDependents, forKeepers, forLeftovers, forOwnCleanup];
/** These only guess, and reading what controllers say makes them costly. */
const LAST: WaitReader[] = [forCloudDependents, forReferrers];

/** All that has to go before an object can. */
export function readWaits(resource: Resource, evidence: Evidence): Wait[] {
  return [...firstReaders(evidence), ...LAST].flatMap((read) => read(resource, evidence));
}

/** Only those that the cluster states. */
export function readStatedWaits(resource: Resource, evidence: Evidence): Wait[] {
  return firstReaders(evidence)
    .flatMap((read) => read(resource, evidence))
    .filter(({ isGuess }) => !isGuess);
}

function firstReaders({ graph }: Evidence): WaitReader[] {
  const ecosystems: readonly WaitKnowledge[] = graph.ecosystems.list;
  return [...FIRST, ...ecosystems.flatMap(({ waits = [] }) => waits)];
}
