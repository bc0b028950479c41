import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import type { BlockerCheck } from '../check';
import { cloudProtectionOf } from '../external';
import type { Blocker } from '../plan';

/** The cloud refuses only after the object is terminating and all that needed it is gone. */
export const deletionProtection: BlockerCheck = ({ graph, reach, consent }) =>
  reach.members.flatMap((member): Blocker[] => {
    const protection = cloudProtectionOf(graph, member);
    if (!protection || isTerminating(member) || consent.overrides(member, 'deletion-protection')) return [];
    return [
      {
        code: 'deletion-protection',
        message: msg`${member.ref} ${protection.note ?? 'has deletion protection on'} (${protection.field}), so the cloud will refuse to delete it.`,
        hint: `${protection.toLift} and let that sync before you start: a controller sends no updates once an object is being deleted.`,
        subject: member.ref,
        override: 'deletion-protection',
      },
    ];
  });
