import { blockingUsagesOf, endOfUsage, flawOf } from '@/lib/graph/guards';
import { holds, isTerminating } from '@/lib/model/resource';
import type { WaitReader } from './wait';

/** A Usage stops a DELETE, so it has no hold on an object whose DELETE was accepted. */
export const forUsages: WaitReader = (waiter, { graph }) => {
  if (isTerminating(waiter)) return [];
  return blockingUsagesOf(graph, waiter).map((on) => ({
    waiter,
    on,
    note: 'cannot be deleted while this Usage exists',
  }));
};

export const forUser: WaitReader = (waiter, { graph }) => {
  const { guard } = waiter.traits;
  if (!guard) return [];
  const on = graph.get(endOfUsage(graph, waiter, 'by')?.id ?? '');
  if (!on) return [];
  if (holds(waiter, guard.finalizer)) {
    return [
      {
        waiter,
        on,
        finalizer: guard.finalizer,
        note: 'is being deleted, and is held until its user is gone',
      },
    ];
  }
  return isTerminating(waiter) || flawOf(graph, waiter)
    ? []
    : [{ waiter, on, note: 'stays as long as its user does' }];
};
