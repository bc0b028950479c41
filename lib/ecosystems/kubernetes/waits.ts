import { waitsForDefined } from '@/lib/diagnose/waits/sweeps';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { FINALIZER } from '@/lib/model/marks';
import { holds, isTerminating } from '@/lib/model/resource';

/** Any Pod that was given a node holds the claim, even after it has finished. */
export const forPods: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.volumeClaim)) return [];
  return objectsTo(graph, waiter, 'mounts')
    .filter(({ spec, status }) => spec?.nodeName !== undefined || status?.phase !== 'Pending')
    .map((on) => ({ waiter, on, finalizer: FINALIZER.volumeClaim, note: 'is held while a Pod mounts it' }));
};

export const forVolumeClaim: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.volume)) return [];
  return objectsTo(graph, waiter, 'binds').map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.volume,
    note: 'is held while a claim is bound to it',
  }));
};

export const forContent: WaitReader = (waiter, { graph }) => {
  if (waiter.role !== 'namespace' || !isTerminating(waiter)) return [];
  return objectsFrom(graph, waiter, 'contains').map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.namespace,
    note: 'waits for its content',
  }));
};

export const forInstances: WaitReader = (waiter, { graph }) =>
  waiter.role === 'crd' ? waitsForDefined(graph, waiter, () => FINALIZER.crd) : [];
