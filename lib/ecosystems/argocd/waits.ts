import { waitsForPruned } from '@/lib/diagnose/waits/sweeps';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import { objectsTo } from '@/lib/graph/neighbours';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { APP_PROJECT, FINALIZER } from './marks';

function cascadeFinalizerOf(resource: Resource): string | undefined {
  return isTerminating(resource)
    ? finalizersOf(resource).find((name) => name.startsWith(FINALIZER.resources))
    : undefined;
}

export const forPruned: WaitReader = (waiter, { graph }) => {
  const finalizer = cascadeFinalizerOf(waiter);
  return finalizer ? waitsForPruned(graph, waiter, finalizer) : [];
};

export const forApplications: WaitReader = (waiter, { graph }) => {
  const finalizer = waiter.kind === APP_PROJECT.kind ? cascadeFinalizerOf(waiter) : undefined;
  if (!finalizer) return [];
  const note = 'is held while an Application runs under it';
  return objectsTo(graph, waiter, 'runs-under').map((on) => ({ waiter, on, finalizer, note }));
};
