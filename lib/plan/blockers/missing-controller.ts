import { ControllerFinder } from '@/lib/diagnose/finalizers/controller-finder';
import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import { gathered } from '@/lib/model/work';
import type { BlockerCheck } from '../check';
import type { Blocker } from '../plan';
import { uninstalledControllerOf } from '../uninstalled-controller';

/** A deletion cannot be taken back, so it must not begin where nothing is left to finish it. */
export const missingController: BlockerCheck = ({ graph, reach, consent }) => {
  const controllers = new ControllerFinder(graph);
  return gathered(reach.members, (member): Blocker[] => {
    if (isTerminating(member) || consent.overrides(member, 'missing-controller')) return [];
    const { ref: cause, note = 'is gone' } = uninstalledControllerOf(controllers, member) ?? {};
    if (!cause) return [];
    return [
      {
        code: 'missing-controller',
        message: msg`${cause} ${note}, so nothing would finish deleting ${member.ref}.`,
        hint: 'Install that controller again first. If it runs outside the cluster, or you will remove the finalizer yourself, override this.',
        subject: member.ref,
        cause,
        override: 'missing-controller',
      },
    ];
  });
};
