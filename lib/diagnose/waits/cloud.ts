import { objectsTo } from '@/lib/graph/neighbours';
import { isTerminating } from '@/lib/model/resource';
import { blamesDependents } from '../evidence/managed';
import type { WaitReader } from './wait';

/** A network cannot go before its subnets. If they are going too, the refusal is only a wait. */
export const forCloudDependents: WaitReader = (waiter, { graph, deletions, reports }) => {
  if (!isTerminating(waiter)) return [];
  const named = reports.obstaclesOf(waiter)?.objects;
  const referrers = blamesDependents(waiter, reports) ? objectsTo(graph, waiter, 'refers-to') : [];
  const note = named
    ? 'waits for what its controller names'
    : 'is likely refused because of what refers to it';
  return (named ?? referrers)
    .filter((obstacle) => deletions.isGoing(obstacle))
    .map((on) => ({ waiter, on, note, isGuess: true }));
};
