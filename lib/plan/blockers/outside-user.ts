import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import type { Need } from '@/lib/graph/needs';
import { RELATIONS } from '@/lib/graph/relations';
import { msg } from '@/lib/model/message';
import { isProtection, isTerminating } from '@/lib/model/resource';
import type { BlockerCheck } from '../check';
import { outsideNeeds } from '../outside-users';
import type { Blocker } from '../plan';

/** A plan never widens by itself: whatever needs a part of it is a blocker, which a person may include. */
export const outsideUser: BlockerCheck = ({ graph, reach }) => {
  const needs = outsideNeeds(graph, reach).filter(({ inferred }) => !inferred);
  const explainedUsages = new Set(needs.map(({ via }) => via?.id));
  const oneForEachUser = new Map<string, Need>();
  for (const need of needs) {
    const user = graph.get(need.user.id);
    const isToldElsewhere =
      need.reason === 'protects' && (explainedUsages.has(need.user.id) || (user && isProtection(user)));
    if (!isToldElsewhere && !oneForEachUser.has(need.user.id)) oneForEachUser.set(need.user.id, need);
  }
  return [...oneForEachUser.values()].map((need) => blockerFor(graph, need));
};

function blockerFor(graph: Graph, { user: end, needed, reason, via }: Need): Blocker {
  const need = msg`${end.ref} ${RELATIONS[reason].verb} ${needed.ref}${via ? msg` through ${via.ref}` : ''}`;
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
