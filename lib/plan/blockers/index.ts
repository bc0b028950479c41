import type { Blocker } from '../plan';
import type { BlockerCheck, Scope } from './check';
import { deletionProtection } from './deletion-protection';
import { guardRail } from './guard-rail';
import { hiddenTie } from './hidden-tie';
import { keepMark } from './keep-mark';
import { liveParent } from './live-parent';
import { managed } from './managed';
import { outsideUser } from './outside-user';
import { paused } from './paused';
import { protection } from './protection';
import { pendingDelete } from './pending-delete';
import { systemObject } from './system-object';
import { unread } from './unread';
import { destroysUnseen } from './unseen-pruning';
import { unseenUsers } from './unseen-users';

const CHECKS: BlockerCheck[] = [
  systemObject,
  guardRail,
  protection,
  deletionProtection,
  keepMark,
  liveParent,
  managed,
  outsideUser,
  pendingDelete,
  paused,
  unread,
  unseenUsers,
  destroysUnseen,
  hiddenTie,
];

export function findBlockers(scope: Scope): Blocker[] {
  return CHECKS.flatMap((check) => check(scope));
}
