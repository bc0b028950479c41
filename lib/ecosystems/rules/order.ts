import type { Resource } from '@/lib/model/resource';
import type { GivenOrder } from '@/lib/plan/knowledge';
import { isAwaited, waitRulesOf } from './finalizers';
import { appliesTo, isOfKinds, type RuleSet } from './rule-set';

export function orderAmong(rules: RuleSet, members: readonly Resource[]): GivenOrder[] {
  return [...byKind(rules, members), ...byWait(rules, members)];
}

function byKind(rules: RuleSet, members: readonly Resource[]): GivenOrder[] {
  return rules.all.flatMap((rule) => {
    const { before } = rule;
    if (!before) return [];
    // A kind that both patterns match goes first, and does not wait for itself.
    const first = members.filter((member) => appliesTo(rule, member));
    return { first, then: members.filter((member) => isOfKinds(before, member) && !appliesTo(rule, member)) };
  });
}

/** Referrers and dependents are already ordered by their edges. */
function byWait(rules: RuleSet, members: readonly Resource[]): GivenOrder[] {
  return members.flatMap((waiter) =>
    waitRulesOf(rules, waiter)
      .filter(({ among }) => among === 'namespace' || among === 'cluster')
      .map((wait) => ({ first: members.filter((other) => isAwaited(wait, waiter, other)), then: [waiter] })),
  );
}
