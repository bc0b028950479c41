import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { isProtection } from '@/lib/model/crossplane';
import { label } from '@/lib/model/ref';
import { isTerminating } from '@/lib/model/resource';
import type { Need } from '../needs';
import { outsideNeeds } from '../outside-users';
import type { Blocker } from '../plan';
import type { BlockerCheck } from './check';
import { heldUsage } from './held-usage';

const VERB: Record<Need['reason'], string> = {
  uses: 'uses',
  protects: 'still holds',
  'configured-by': 'is configured by',
  reads: 'reads credentials from',
  'refers-to': 'depends on',
  'defined-by': 'is defined by',
  'run-by': 'can only be deleted by its provider in',
  mounts: 'mounts',
  binds: 'is bound to',
  'runs-under': 'runs under',
};

/** A plan never widens by itself: whatever needs a part of it is a blocker, which a person may include. */
export const outsideUser: BlockerCheck = (scope) => {
  const { graph, reach } = scope;
  const needs = outsideNeeds(graph, reach).filter(({ inferred }) => !inferred);
  const explainedUsages = new Set(needs.map(({ via }) => via?.id));
  const oneForEachUser = new Map<string, Need>();
  for (const need of needs) {
    const user = graph.get(need.user.id);
    const isToldElsewhere =
      need.reason === 'protects' && (explainedUsages.has(need.user.id) || (user && isProtection(user)));
    if (!isToldElsewhere && !oneForEachUser.has(need.user.id)) oneForEachUser.set(need.user.id, need);
  }
  return [...[...oneForEachUser.values()].map((need) => blockerFor(graph, need)), ...heldUsage(scope)];
};

function blockerFor(graph: Graph, { user: end, needed, reason, via }: Need): Blocker {
  const need = `${label(end.ref)} ${VERB[reason]} ${label(needed.ref)}${via ? ` through ${label(via.ref)}` : ''}`;
  const common = { code: 'outside-user', subject: needed.ref, cause: end.ref } as const;
  const user = graph.get(end.id);
  if (!user) {
    return {
      ...common,
      message: `${need}, and could not be read.`,
      hint: 'Teardown has to be able to read that object.',
    };
  }
  const root = rootOf(graph, user).ref;
  return {
    ...common,
    message: `${need}, and is not in this plan.${isTerminating(user) ? ' It is already being deleted.' : ''}`,
    hint: `Include ${label(root)}, or remove it first.`,
    include: root,
  };
}
