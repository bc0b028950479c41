import { Problem } from '@/lib/model/problem';
import type { TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { GivenOrder } from '@/lib/plan/knowledge';
import { isAwaited, waitRulesOf } from './finalizers';
import { appliesTo, isOfKinds, type RuleSet } from './rule-set';

/** An order between two kinds has each object of one wait for each of the other. */
const MOST_PAIRS = 1_000_000;

type OfKinds = (test: (type: TypeRef) => boolean) => Resource[];

export function orderAmong(rules: RuleSet, byType: ReadonlyMap<string, readonly Resource[]>): GivenOrder[] {
  const ofKinds: OfKinds = (test) => [...byType.values()].filter(([one]) => one && test(one.ref)).flat();
  const orders: GivenOrder[] = [];
  let pairs = 0;
  for (const some of [byKind(rules, ofKinds), byWait(rules, ofKinds)]) {
    for (const order of some) {
      orders.push(order);
      pairs += order.first.length * order.then.length;
      if (pairs > MOST_PAIRS) throw tooManyPairs();
    }
  }
  return orders;
}

function* byKind(rules: RuleSet, ofKinds: OfKinds): Generator<GivenOrder> {
  for (const rule of rules.all) {
    const { before } = rule;
    if (!before) continue;
    // A kind that both patterns match goes first, and does not wait for itself.
    yield {
      first: ofKinds((type) => appliesTo(rule, type)),
      then: ofKinds((type) => isOfKinds(before, type) && !appliesTo(rule, type)),
    };
  }
}

/** Referrers and dependents are already ordered by their edges. */
function* byWait(rules: RuleSet, ofKinds: OfKinds): Generator<GivenOrder> {
  const candidates = new Map<readonly string[], Resource[]>();
  const mayWait = (type: TypeRef): boolean =>
    rules.for(type).some(({ finalizers }) => finalizers?.some(({ waitsFor }) => waitsFor));
  for (const waiter of ofKinds(mayWait)) {
    for (const wait of waitRulesOf(rules, waiter)) {
      if (wait.among !== 'namespace' && wait.among !== 'cluster') continue;
      const others = candidates.get(wait.kinds) ?? ofKinds((type) => isOfKinds(wait.kinds, type));
      candidates.set(wait.kinds, others);
      yield { first: others.filter((other) => isAwaited(wait, waiter, other)), then: [waiter] };
    }
  }
}

function tooManyPairs(): Problem {
  return new Problem(
    'too-large',
    'The rules ask for an order between more than a million pairs of objects in this plan.',
    'Tear down less at once, or narrow the kinds under `before` and `waitsFor`.',
  );
}
