import type { Blocker } from '../plan';
import type { BlockerCheck, Scope } from './check';
import { guardRail } from './guard-rail';
import { hiddenTie } from './hidden-tie';
import { keepMark } from './keep-mark';
import { liveParent } from './live-parent';
import { managed } from './managed';
import { outsideUser } from './outside-user';
import { paused } from './paused';
import { protection } from './protection';
import { pendingDelete } from './pending-delete';
import { unread } from './unread';
import { destroysUnseen } from './unseen-pruning';

const CHECKS: BlockerCheck[] = [
  guardRail,
  protection,
  keepMark,
  liveParent,
  managed,
  outsideUser,
  pendingDelete,
  paused,
  unread,
  destroysUnseen,
  hiddenTie,
];

export function findBlockers(scope: Scope): Blocker[] {
  return CHECKS.flatMap((check) => check(scope));
}
