import type { Work } from '@/lib/model/work';
import type { BlockerCheck, CheckKnowledge, Scope } from '../check';
import type { Blocker } from '../plan';
import { deadWebhook } from './dead-webhook';
import { deletionProtection } from './deletion-protection';
import { guardRail } from './guard-rail';
import { hiddenTie } from './hidden-tie';
import { inProgress } from './in-progress';
import { keepMark } from './keep-mark';
import { keptHolder } from './kept-holder';
import { liveParent } from './live-parent';
import { managed } from './managed';
import { missingController } from './missing-controller';
import { outsideUser } from './outside-user';
import { paused } from './paused';
import { pendingDelete } from './pending-delete';
import { protection } from './protection';
import { release } from './release';
import { takenOver } from './taken-over';
import { unread } from './unread';
import { destroysUnseen } from './unseen-pruning';
import { unseenUsers } from './unseen-users';

const CHECKS: BlockerCheck[] = [
  guardRail,
  protection,
  deletionProtection,
  keptHolder,
  keepMark,
  takenOver,
  liveParent,
  release,
  managed,
  inProgress,
  outsideUser,
  pendingDelete,
  paused,
  missingController,
  deadWebhook,
  unread,
  unseenUsers,
  destroysUnseen,
  hiddenTie,
];

export function* findingBlockers(scope: Scope): Work<Blocker[]> {
  const ecosystems: readonly CheckKnowledge[] = scope.graph.ecosystems.list;
  let found: Blocker[] = [];
  for (const check of [...ecosystems.flatMap(({ blockers = [] }) => blockers), ...CHECKS]) {
    yield;
    const answer = check(scope);
    found = found.concat(Array.isArray(answer) ? answer : yield* answer);
  }
  // An override could not help with what the cluster refuses to everyone.
  const hopeless = new Set(
    found.flatMap(({ code, override, subject }) => (code === 'guard-rail' && !override ? subject?.uid : [])),
  );
  return found.filter(
    ({ code, override, subject }) => code !== 'guard-rail' || !override || !hopeless.has(subject?.uid),
  );
}
