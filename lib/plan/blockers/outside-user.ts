import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import type { Need } from '@/lib/graph/needs';
import { RELATIONS } from '@/lib/graph/relations';
import { list, msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { isProtection, isTerminating } from '@/lib/model/resource';
import type { BlockerCheck } from '../check';
import { outsideNeeds } from '../outside-users';
import { isOverridable } from '../overridable';
import type { Blocker } from '../plan';

/** A plan never widens by itself: whatever needs a part of it is a blocker, which a person may include. */
export const outsideUser: BlockerCheck = ({ graph, reach, consent }) => {
  const needs = outsideNeeds(graph, reach)
    .filter(
      (need) => !need.inferred && !(isOverridable(need) && consent.overrides(need.needed, 'references')),
    )
    // Each user is told of once, and not with an override that would leave it blocking.
    .sort((a, b) => Number(isOverridable(a)) - Number(isOverridable(b)));
  const explainedUsages = new Set(needs.map(({ via }) => via?.id));
  const byUser = new Map<string, { first: Need; alike: Set<Ref> }>();
  for (const need of needs) {
    const user = graph.get(need.user.id);
    const isToldElsewhere =
      need.reason === 'protects' && (explainedUsages.has(need.user.id) || (user && isProtection(user)));
    if (isToldElsewhere) continue;
    const told = byUser.get(need.user.id) ?? { first: need, alike: new Set() };
    if (need.reason === told.first.reason && need.via === told.first.via) told.alike.add(need.needed.ref);
    byUser.set(need.user.id, told);
  }
  return [...byUser.values()].map(({ first, alike }) => ({
    ...blockerFor(graph, first, [...alike]),
    ...(isOverridable(first) && { override: 'references' }),
  }));
};

function blockerFor(graph: Graph, { user: end, needed, reason, via }: Need, all: Ref[]): Blocker {
  const need = msg`${end.ref} ${RELATIONS[reason].verb} ${list(all)}${via ? msg` through ${via.ref}` : ''}`;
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
