import { qualifiedPlural } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import { listOf } from '@/lib/model/wording';
import type { BlockerCheck } from '../check';
import type { Blocker } from '../plan';
import { unseenUsersOf } from '../unseen-users';

/** A user that would block an administrator's plan must not be missed for want of the right to list it. */
export const unseenUsers: BlockerCheck = ({ graph, reach, targets, consent }) =>
  targets
    .flatMap(({ uid }) => reach.get(uid ?? '') ?? [])
    .filter((target) => !isTerminating(target) && !consent.overrides(target, 'unseen-users'))
    .flatMap((target): Blocker[] => {
      const kinds = unseenUsersOf(graph, target).map(qualifiedPlural);
      if (kinds.length === 0) return [];
      return [
        {
          code: 'unseen-users',
          message: msg`Whether anything still uses ${target.ref} is not known, because ${listOf(kinds)} could not be listed.`,
          hint: 'Ask for the right to list and watch those. If you know that none of them uses it, override this.',
          subject: target.ref,
          override: 'unseen-users',
        },
      ];
    });
