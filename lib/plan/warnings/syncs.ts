import { deploysHere } from '@/lib/model/manager';
import { msg } from '@/lib/model/message';
import type { WarningCheck } from '../check';
import { isSyncing, isWaitedOut } from '../in-progress';

/** A sync that only holds the run up. One that could undo it is a blocker. */
export const awaitedSyncs: WarningCheck = (graph, reach) =>
  reach.managers
    .filter((manager) => isSyncing(manager) && (!deploysHere(manager) || isWaitedOut(graph, reach, manager)))
    .map(({ ref }) => ({
      code: 'may-return',
      message: msg`${ref} is syncing, and the run may have to wait until that ends.`,
      hint: 'If the sync does not end, terminate it.',
      subject: ref,
    }));
