import { msg } from '@/lib/model/message';
import { typeKey, type Ref } from '@/lib/model/ref';
import { byManager } from '../by-manager';
import type { BlockerCheck } from '../check';
import { unseenPruning } from '../unseen-pruning';
import { LISTING_HINT } from './unread';

/** A manager's own cascade takes what we cannot see. That is a warning, unless it could destroy something. */
export const destroysUnseen: BlockerCheck = ({ graph, reach }) => {
  // Nothing runs on a dump, and every dump has gaps.
  if (!graph.catalog.isComplete) return [];
  const isDestructive = (ref: Ref): boolean =>
    typeKey(ref).startsWith('PersistentVolume') ||
    ['claim', 'composite', 'managed', 'namespace'].includes(
      graph.ecosystems.roleOfKind(graph.catalog.kindOf(ref) ?? ref) ?? '',
    );
  const unseen = unseenPruning(graph, reach).filter(([, ref]) => isDestructive(ref));
  return byManager(unseen).map(({ manager, subject, names }) => ({
    code: 'unread',
    message: msg`${manager.ref} would prune ${names}, which could not be read. What that destroys is not known.`,
    hint: LISTING_HINT,
    subject: manager.ref,
    cause: subject,
  }));
};
