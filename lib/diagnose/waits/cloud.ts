import { objectsTo } from '@/lib/graph/neighbours';
import { blamesDependents, failureOf } from '../evidence/managed';
import type { WaitReader } from './wait';

/** A network cannot go before its subnets. If they are going too, the cloud's refusal is only a wait. */
export const forCloudDependents: WaitReader = (waiter, { graph, deletions, reports }) => {
  if (!blamesDependents(failureOf(waiter, reports))) return [];
  return objectsTo(graph, waiter, 'refers-to')
    .filter((referrer) => deletions.isGoing(referrer))
    .map((on) => ({ waiter, on, note: 'is likely refused because of what refers to it', isGuess: true }));
};
