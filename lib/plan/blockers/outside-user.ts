import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import type { Need } from '@/lib/graph/need';
import { RELATIONS } from '@/lib/graph/relations';
import { groupBy } from '@/lib/model/group-by';
import { join, list, msg } from '@/lib/model/message';
import { isProtection, isTerminating } from '@/lib/model/resource';
import type { BlockerCheck } from '../check';
import { outsideNeeds, withoutRepeats } from '../outside-users';
import { isOverridable } from '../overridable';
import type { Blocker } from '../plan';

/** A plan never widens by itself: whatever needs a part of it is a blocker, which a person may include. */
export const outsideUser: BlockerCheck = ({ graph, reach, consent }) => {
  const blocking = outsideNeeds(graph, reach).filter(
    (need) => !need.inferred && !(isOverridable(need) && consent.overrides(need.needed, 'references')),
  );
  // Each user is told of once, and not with an override that would leave it blocking.
  const needs = withoutRepeats(graph, blocking).sort(
    (a, b) => Number(isOverridable(a)) - Number(isOverridable(b)),
  );
  const explainedUsages = new Set(needs.map(({ via }) => via?.id));
  const isToldElsewhere = ({ user: { id }, reason }: Need): boolean => {
    const user = graph.get(id);
    return reason === 'protects' && (explainedUsages.has(id) || (user !== undefined && isProtection(user)));
  };
  const byUser = groupBy(
    needs.filter((need) => !isToldElsewhere(need)),
    ({ user }) => user.id,
  );
  return [...byUser.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const alike = others.filter(
      (need) => need.via?.id === first.via?.id && isOverridable(need) === isOverridable(first),
    );
    return {
      ...blockerFor(graph, first, [first, ...alike]),
      ...(isOverridable(first) && { override: 'references' as const }),
    };
  });
};

function blockerFor(graph: Graph, { user: end, needed, via }: Need, all: readonly Need[]): Blocker {
  const clauses = [...groupBy(all, ({ reason }) => reason)].map(
    ([reason, alike]) => msg`${RELATIONS[reason].verb} ${list(alike.map((one) => one.needed.ref))}`,
  );
  const need = msg`${end.ref} ${join(clauses, ', ')}${via ? msg` through ${via.ref}` : ''}`;
  const common = { code: 'outside-user', subject: needed.ref, cause: end.ref } as const;
  const user = graph.get(end.id);
  if (!user) {
    return {
      ...common,
      message: msg`${need}, and could not be read.`,
      hint: 'Teardown has to be able to read that object.',
    };
  }
  const root = rootOf(graph, user).ref;
  return {
    ...common,
    message: msg`${need}, and is not in this plan.${isTerminating(user) ? ' It is already being deleted.' : ''}`,
    hint: msg`Include ${root}, or remove it first.`,
    include: root,
  };
}
