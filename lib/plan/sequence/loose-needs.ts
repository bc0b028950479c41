import { isLoose } from '@/lib/graph/need';
import type { Draft } from './draft';
import type { DraftStep, DraftWait } from './draft-step';
import { addWait, precedes } from './order';
import { holdBackTakers } from './waits';

/** A Pod goes before its Secret, and a webhook before its server, wherever nothing else has to give way for it. */
export function preferLooseNeeds(draft: Draft): void {
  // What a controller needs matters most, so it comes first.
  const needs = draft.reach.needs
    .filter(isLoose)
    .sort((a, b) => Number(b.reason === 'controller-needs') - Number(a.reason === 'controller-needs'));
  for (const { user, needed, reason, inferred } of needs) {
    const on = draft.get(user.id);
    const step = draft.get(needed.ref.uid);
    if (!on || !step || areOneStack(on, step) || precedes(step, on)) continue;
    const wait: DraftWait = { on, reason, inferred };
    if (holdBackTakers(step, wait)) addWait(step, wait);
  }
}

/** To order these would take a pause and a walk, where one delete does. */
function areOneStack(one: DraftStep, other: DraftStep): boolean {
  return topOf(one) === topOf(other);
}

function topOf(step: DraftStep): DraftStep {
  const seen = new Set([step]);
  for (const { partOf, owners } of seen) {
    const above = partOf ?? owners[0];
    if (above) seen.add(above);
  }
  return [...seen].at(-1) ?? step;
}
