import { rootOf } from '@/lib/graph/family';
import { restorersOf, withHealers } from '@/lib/graph/managers';
import { list, msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { byManager, type Managed } from '../by-manager';
import type { BlockerCheck, Scope } from '../check';
import type { Blocker } from '../plan';

/** Deleting what a manager still wants only gets it applied again. */
export const managed: BlockerCheck = (scope) => {
  const pairs = scope.reach
    .membersUnder('manages')
    .flatMap((member) => restorersOf(scope.graph, member).map((one) => [one, member.ref] as const));
  return byManager(pairs).flatMap((group) => blockerFor(scope, group) ?? []);
};

function blockerFor(
  { graph, reach, consent }: Scope,
  { manager, subject, names, them }: Managed<Resource>,
): Blocker | undefined {
  const goesToo = reach.has(manager.ref.uid);
  // What manages a manager in the plan gets a blocker of its own.
  const chain = goesToo ? [manager] : withHealers(graph, manager);
  if (chain.every((one) => consent.suspends(one))) return undefined;
  const message = msg`${manager.ref} manages ${names}, and would bring ${them} straight back.`;
  const common = { code: 'managed', message, subject, cause: manager.ref } as const;
  if (goesToo) return { ...common, hint: 'Review the teardown again.' };
  const root = rootOf(graph, manager).ref;
  const parents = chain.slice(0, -1).map(({ ref }) => ref);
  const along = parents.length > 0 ? msg` That also suspends ${list(parents)}, which would undo it.` : '';
  return {
    ...common,
    hint: msg`Remove ${them} from the source, include ${root}, or suspend the manager.${along}`,
    include: root,
    suspend: chain.map(({ ref }) => ref),
  };
}
