import { isEnforced } from '@/lib/graph/relations';
import { join, msg } from '@/lib/model/message';
import type { Draft } from './draft';
import { indirectly, type DraftStep, type DraftWait } from './draft-step';
import { addWait, pathBetween, precedes } from './order';

/** Waits that also hold against cascades, and what becomes of one that cannot be kept. */

/** A wait that the plan cannot do without: if it cannot be kept, the plan is blocked. */
export function requireWait(draft: Draft, step: DraftStep, wait: DraftWait): void {
  if (requireOfItself(draft, step, wait)) requireOfTakers(draft, step, wait);
}

export function requireOfItself(draft: Draft, step: DraftStep, wait: DraftWait): boolean {
  const isAdded = addWait(step, wait);
  if (!isAdded) reportCycle(draft, step, wait.on);
  return isAdded;
}

export function requireOfTakers(draft: Draft, step: DraftStep, wait: DraftWait): void {
  if (holdBackTakers(step, wait)) return;
  const isKeptByCluster = isEnforced(wait.reason) && !wait.indirect;
  // A Usage that goes early only stops protecting. What it protects keeps its own waits.
  if (isKeptByCluster || wait.reason === 'user') return;
  const subject = step.ref;
  const user = wait.on.ref;
  const message = msg`${user} has to go before ${subject}, but both go with one owner or namespace, which cannot be held back.`;
  if (wait.inferred || wait.yields) draft.warnings.push({ code: 'order-not-kept', message, subject });
  else draft.blockers.push({ code: 'cycle', message, hint: msg`Remove ${user} first.`, subject });
}

/** A wait that is dropped if it cannot be kept. */
export function preferWait(step: DraftStep, wait: DraftWait): boolean {
  return addWait(step, wait) && holdBackTakers(step, wait);
}

/**
 * The garbage collector and the namespace controller know nothing of our order, so what an object
 * waits for, whatever takes it along has to wait for too. One owner is enough: a cascade needs all.
 */
export function holdBackTakers({ takers }: DraftStep, wait: DraftWait): boolean {
  if (takers.length === 0 || takers.includes(wait.on)) return true;
  const afterAlready = takers.filter((taker) => precedes(wait.on, taker));
  const others = takers.filter((taker) => !afterAlready.includes(taker));
  return [...afterAlready, ...others].some((taker) => preferWait(taker, indirectly(wait)));
}

/** Whether a step is sure to be there, whatever cascades, until `awaited` is gone. */
export function outlasts(step: DraftStep, awaited: DraftStep): boolean {
  if (!precedes(awaited, step)) return false;
  const { takers } = step;
  return takers.length === 0 || takers.some((taker) => taker === awaited || outlasts(taker, awaited));
}

function reportCycle({ inCycle, blockers }: Draft, step: DraftStep, awaited: DraftStep): void {
  const cycle = pathBetween(step, awaited);
  if (cycle.some((one) => inCycle.has(one))) return;
  for (const one of cycle) inCycle.add(one);
  const names = [...cycle, step].map(({ ref }) => ref);
  blockers.push({
    code: 'cycle',
    message: msg`No order works, because each of these has to go before the next: ${join(names, ' → ')}.`,
    hint: 'Remove one of the Usages or references in this cycle, or change the order of the targets.',
    subject: step.ref,
    cause: cycle.find(({ role }) => role === 'usage')?.ref,
  });
}
