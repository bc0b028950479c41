import { waitsForDefined, waitsForPruned } from '@/lib/diagnose/waits/sweeps';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import { ownersOf } from '@/lib/graph/family';
import { blockingUsagesOf } from '@/lib/graph/guards';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom, present } from '@/lib/graph/neighbours';
import { finalizersOf, holds, isTerminating } from '@/lib/model/resource';
import { FINALIZER } from './marks';

export const forConfigUsers: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.configInUse)) return [];
  // Where the user itself was not read, the record of its usage stands for it.
  const users = graph.edgesTo(waiter.ref.uid, 'configured-by').flatMap(({ from }) => {
    const user = graph.get(from.id);
    return user
      ? [user]
      : graph.all(by.owner(from.ref.uid ?? '')).filter(({ role }) => role === 'config-usage');
  });
  return users.map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.configInUse,
    note: 'is held while anything uses it',
  }));
};

export const forManagedResource: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.configUsage)) return [];
  return present(graph, ownersOf(graph, waiter))
    .filter((owner) => finalizersOf(owner).includes(FINALIZER.managed))
    .map((on) => ({
      waiter,
      on,
      finalizer: FINALIZER.configUsage,
      note: 'is held until its resource has finished',
    }));
};

export const forComposite: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.claim)) return [];
  const isForeground = waiter.traits.deletesInForeground;
  return objectsFrom(graph, waiter, 'claims')
    .filter((composite) =>
      isTerminating(composite) ? isForeground : blockingUsagesOf(graph, composite).length > 0,
    )
    .map((on) => ({ waiter, on, finalizer: FINALIZER.claim, note: 'waits for its composite resource' }));
};

/** A provider-kubernetes Object, whose manifest is what it prunes. */
export const forManifest: WaitReader = (waiter, { graph }) =>
  holds(waiter, FINALIZER.managed) ? waitsForPruned(graph, waiter, FINALIZER.managed) : [];

export const forInstances: WaitReader = (waiter, { graph }) =>
  waiter.role === 'xrd'
    ? waitsForDefined(graph, waiter, ({ role }) =>
        role === 'claim' ? FINALIZER.xrdOffered : FINALIZER.xrdDefined,
      )
    : [];
