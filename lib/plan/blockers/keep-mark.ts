import { ancestorsOf } from '@/lib/graph/family';
import { keeperOf } from '@/lib/graph/managers';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { byManager } from '../by-manager';
import type { BlockerCheck, Scope } from '../check';
import type { Blocker } from '../plan';

const COMMON = {
  code: 'keep-mark',
  hint: 'Find out why. If it may go, remove the mark or override it.',
  override: 'keep-marks',
} as const;

/** A mark that a manager would honour is a person's decision, and only a person overrides it. */
export const keepMark: BlockerCheck = (scope) => {
  const { reach, consent } = scope;
  const isBound = (member: Resource): boolean =>
    !isTerminating(member) && !consent.overrides(member, 'keep-marks');
  const marked = reach.members.filter(({ traits }) => traits.keepMark).filter(isBound);
  return [
    ...marked.flatMap((member) => ownMark(scope, member) ?? []),
    ...inheritedMarks(scope, reach.membersUnder('manages').filter(isBound)),
  ];
};

function ownMark({ graph, reach }: Scope, member: Resource): Blocker | undefined {
  // Claims and Deployments copy their annotations to what they make, and the blocker on the original is enough.
  const isCopy = ancestorsOf(graph, member).some(
    (above) => reach.has(above.ref.uid) && !isTerminating(above) && above.traits.keepMark,
  );
  if (isCopy) return undefined;
  const message = msg`${member.ref} is marked to be kept: ${member.traits.keepMark ?? ''}.`;
  return { ...COMMON, message, subject: member.ref };
}

/** Older versions of a manager may ignore this setting and prune all the same, so these stay in the plan. */
function inheritedMarks({ graph }: Scope, members: readonly Resource[]): Blocker[] {
  const pairs = members.flatMap((member) => {
    const keeper = keeperOf(graph, member);
    return keeper ? [[{ ref: keeper.manager.ref, mark: keeper.mark }, member.ref] as const] : [];
  });
  return byManager(pairs).map(({ manager, subject, names, them }) => ({
    ...COMMON,
    message: msg`${manager.ref} marks ${names} to be kept, by its sync option ${manager.mark}.`,
    hint: `Older versions ignore that option, and Teardown cannot tell which version runs. To keep ${them}, delete the manager without its cascade, or put the mark on each object. To delete ${them}, override this.`,
    subject,
    cause: manager.ref,
  }));
}
