import { label } from '@/lib/model/ref';
import { isTerminating } from '@/lib/model/resource';
import { cloudProtectionOf } from '../cloud-protection';
import type { Blocker } from '../plan';
import type { BlockerCheck } from './check';

/** The cloud refuses only after the object is terminating and all that needed it is gone. */
export const deletionProtection: BlockerCheck = ({ reach, consent }) =>
  reach.members.flatMap((member): Blocker[] => {
    const field = cloudProtectionOf(member);
    if (!field || isTerminating(member) || consent.overrides(member, 'deletion-protection')) return [];
    const repair = field.startsWith('spec.') ? 'Turn it off' : 'Set it to off in spec.forProvider';
    return [
      {
        code: 'deletion-protection',
        message: `${label(member.ref)} has deletion protection on (${field}), so the cloud will refuse to delete it.`,
        hint: `${repair} and let that sync before you start: a provider sends no updates once an object is being deleted.`,
        subject: member.ref,
        override: 'deletion-protection',
      },
    ];
  });
