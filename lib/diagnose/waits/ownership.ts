import { objectsFrom, present } from '@/lib/graph/neighbours';
import { FINALIZER } from '@/lib/model/marks';
import { finalizersOf, holds, isPaused, isTerminating, type Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import { takeoversBy } from '../evidence/takeovers';
import type { WaitReader } from './wait';

/** The garbage collector does not wait for a dependent that has another owner: it only drops the reference. */
export const forDependents: WaitReader = (waiter, { graph, deletions }) => {
  if (!holds(waiter, FINALIZER.foreground)) return [];
  const isBlocking = ({ metadata }: Resource): boolean =>
    (metadata.ownerReferences ?? []).some(
      (owner) => owner.uid === waiter.ref.uid && owner.blockOwnerDeletion,
    );
  // The provider releases its own usage of the config, once it has finished.
  const isReleasedLater = ({ role }: Resource): boolean =>
    role === 'config-usage' && holds(waiter, waiter.traits.external?.finalizer);
  return objectsFrom(graph, waiter, 'owns')
    .filter(
      (dependent) =>
        isBlocking(dependent) && deletions.underWay.has(dependent) && !isReleasedLater(dependent),
    )
    .map((on) => ({
      waiter,
      on,
      finalizer: FINALIZER.foreground,
      note: 'waits for its dependents to go first',
    }));
};

/** A live object goes after an owner that is being deleted, and comes back under one that still composes. */
export const forKeepers: WaitReader = (waiter, { graph, deletions }) => {
  if (deletions.underWay.has(waiter)) return [];
  const keepers = present(
    graph,
    deletions.keepersOf(waiter).filter((keeper) => !deletions.hasLetGo(keeper)),
  );
  return keepers.flatMap((on) => {
    if (isTerminating(on)) return [{ waiter, on, note: 'goes only after its owner' }];
    const composes = isComposing(on) && !isPaused(on) && waiter.role !== 'usage';
    return composes ? [{ waiter, on, note: 'is made again as long as its parent lives' }] : [];
  });
};

export const forLeftovers: WaitReader = (waiter, evidence) =>
  takeoversBy(waiter, evidence)
    .filter(({ leftover }) => isTerminating(leftover))
    .map(({ leftover }) => ({ waiter, on: leftover, note: 'needs the name of a leftover', isGuess: true }));

/** Many operators delete what they made, and keep their finalizer until it is gone. */
export const forOwnCleanup: WaitReader = (waiter, { graph }) => {
  const finalizers = finalizersOf(waiter);
  if (waiter.role !== 'plain' || !isTerminating(waiter) || finalizers.includes(FINALIZER.foreground))
    return [];
  return objectsFrom(graph, waiter, 'owns')
    .filter(isTerminating)
    .map((on) => ({ waiter, on, note: 'likely waits for what it owns', isGuess: true }));
};
