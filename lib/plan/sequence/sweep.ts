import { isLoose } from '@/lib/graph/need';
import { needsOn } from '@/lib/graph/needs';
import { hasCleanupToDo, isRemadeFromOutside, topOf } from '../cleanup';
import type { Draft } from './draft';
import type { DraftStep } from './draft-step';
import { addWait } from './order';

type Homes = ReadonlyMap<DraftStep, DraftStep>;

/** Leaves to the namespace controller all that has no reason to go before its namespace. */
export function leaveToSweep(draft: Draft, ordered: readonly DraftStep[]): void {
  const homes: Homes = new Map(
    draft.namespaces.flatMap((home) => draft.stepsFrom(home, 'contains').map((step) => [step, home])),
  );
  if (homes.size === 0) return;
  const early = earlySteps(draft, homes, ordered);
  for (const [step, home] of homes) {
    if (early.has(step)) continue;
    step.isSwept = true;
    addWait(step, { on: home, reason: 'namespace' });
    step.goesWith(home);
  }
}

function earlySteps(draft: Draft, homes: Homes, ordered: readonly DraftStep[]): Set<DraftStep> {
  const { graph, reach } = draft;
  const early = new Set<DraftStep>();
  const takeOutOfSweep = (step: DraftStep): void => {
    const top = draft.get(topOf(graph, reach, step.resource).ref.uid) ?? step;
    if (!homes.has(top) || !isRemadeFromOutside(graph, top.resource)) early.add(top);
  };

  draft.steps.filter((step) => !homes.has(step) || hasCleanupToDo(step.resource)).forEach(takeOutOfSweep);
  ordered.forEach(takeOutOfSweep);
  // A sweep could take an object and its controller at once, and two namespaces may each hold the other's.
  const controlled = new Set(
    reach.needs
      .filter(({ reason }) => reason === 'run-by' || reason === 'controller-needs')
      .flatMap(({ user }) => draft.get(user.id) ?? []),
  );
  controlled.forEach(takeOutOfSweep);
  // A Set's iterator also visits what is added on the way.
  for (const step of early) {
    for (const child of draft.stepsFrom(step, 'owns', 'composes', 'claims')) {
      // What a namespace owns, it would sweep anyway.
      if (homes.get(child) !== step || hasCleanupToDo(child.resource)) early.add(child);
    }
    // The sweep comes last, so it cannot be what removes a user of something that goes earlier.
    const goesEarlier = homes.has(step) || controlled.has(step);
    needsOn(graph, step.resource)
      .filter((need) => !need.inferred && !isLoose(need) && (need.reason === 'uses' || goesEarlier))
      .flatMap(({ user }) => draft.get(user.id) ?? [])
      .forEach(takeOutOfSweep);
  }
  return early;
}
