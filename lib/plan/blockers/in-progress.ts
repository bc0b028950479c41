import { about, msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { byManager } from '../by-manager';
import type { BlockerCheck, Scope } from '../check';
import { isWaitedOut, pendingReleaseOf, syncingOver } from '../in-progress';
import type { Blocker } from '../plan';

const COMMON = { code: 'in-progress', override: 'in-progress' } as const;

/** What is deleted during a sync or an upgrade may come back, and what that adds is in no review. */
export const inProgress: BlockerCheck = (scope) => [...syncs(scope), ...releases(scope)];

function syncs({ graph, reach, consent }: Scope): Blocker[] {
  const pairs = [...new Set([...reach.managers, ...reach.membersUnder('manages')])]
    .filter((member) => !consent.overrides(member, 'in-progress'))
    .flatMap((member) => syncingOver(graph, member).map((manager) => [manager, member.ref] as const));
  return byManager(pairs)
    .filter(({ manager }) => !isWaitedOut(graph, reach, manager))
    .map(({ manager, subject }) => ({
      ...COMMON,
      message: msg`${manager.ref} is syncing, so it may apply again what this plan deletes, or apply more.`,
      hint: 'Wait for the sync to end, or terminate it. Override this only if its controller is not running.',
      subject,
      cause: manager.ref,
    }));
}

function releases({ graph, reach, consent }: Scope): Blocker[] {
  // To delete the record alone is how a release is freed from an operation that was killed.
  const isAtRisk = ({ ref, traits }: Resource): boolean =>
    !traits.record || consent.uninstalls.some(({ record }) => record.uid === ref.uid);
  const pairs = reach.members.flatMap((member) => {
    const release = pendingReleaseOf(graph, member);
    if (!release || !isAtRisk(member) || consent.overrides(member, 'in-progress')) return [];
    return [[{ ref: release.record.ref, release }, member.ref] as const];
  });
  return byManager(pairs).map(({ manager: { ref, release }, subject }) => ({
    ...COMMON,
    message: msg`The release ${about([ref], release.name)} is ${release.status}, so ${release.tool} may apply again what this plan deletes, or apply more.`,
    hint: `Wait for that to end. If ${release.tool} was interrupted, the status stays for good, and you can override this.`,
    subject,
    cause: ref,
  }));
}
