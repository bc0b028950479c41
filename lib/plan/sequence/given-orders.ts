import { msg } from '@/lib/model/message';
import { planKnowledgeOf } from '../knowledge';
import type { Draft } from './draft';
import type { DraftStep, DraftWait } from './draft-step';
import { preferWait } from './waits';

interface OrderedSteps {
  first: DraftStep[];
  then: DraftStep[];
}

/** The orders between kinds that the ecosystems, and above all a user's rules, ask for. */
export function givenOrdersIn(draft: Draft): OrderedSteps[] {
  return planKnowledgeOf(draft.graph)
    .flatMap(({ orderAmong }) => orderAmong?.(draft.reach.byType) ?? [])
    .map(({ first, then }) => ({ first: draft.stepsOf(first), then: draft.stepsOf(then) }))
    .filter(({ first, then }) => first.length > 0 && then.length > 0);
}

export function followGivenOrders(draft: Draft, orders: readonly OrderedSteps[]): void {
  for (const { first, then } of orders) {
    const waits = first.map((on): DraftWait => ({ on, reason: 'rule' }));
    for (const step of then) {
      const [dropped] = waits.filter((wait) => !preferWait(step, wait));
      if (!dropped) continue;
      draft.warnings.push({
        code: 'order-not-kept',
        message: msg`A rule puts ${dropped.on.ref} before ${step.ref}, but that would close a cycle.`,
        subject: step.ref,
        cause: dropped.on.ref,
      });
    }
  }
}
