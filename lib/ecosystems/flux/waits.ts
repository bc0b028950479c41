import { waitsForPruned } from '@/lib/diagnose/waits/sweeps';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import { holds, isTerminating } from '@/lib/model/resource';
import { specOf } from './fields';
import { FLUX_FINALIZER, KUSTOMIZATION } from './marks';

export const forPruned: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FLUX_FINALIZER)) return [];
  // Unless it is told to wait, a Kustomization lets go once all of its deletes are accepted.
  const onlySends =
    waiter.kind === KUSTOMIZATION.kind && specOf(waiter).deletionPolicy !== 'WaitForTermination';
  return waitsForPruned(graph, waiter, FLUX_FINALIZER).filter(({ on }) => !onlySends || !isTerminating(on));
};
