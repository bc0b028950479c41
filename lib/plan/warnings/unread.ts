import { foldGaps } from '@/lib/graph/fold-gaps';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { listOf } from '@/lib/model/wording';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** An object of any kind can own or need another, so every gap could change the answer. */
export function unreadKinds({ catalog }: Graph): Warning[] {
  if (!catalog.isComplete) {
    return [
      {
        code: 'unread',
        message: 'This plan is made from a dump. What the dump lacks may also go, or block it.',
      },
    ];
  }
  const names = foldGaps(catalog.gaps()).map(({ name }) => name);
  if (names.length === 0) return [];
  const message = `Teardown could not list ${listOf(names, 20)}. Such objects are missing from this plan, even if they would go or need a part of it.`;
  return [{ code: 'unread', message }];
}

export function unseenParts(_: Graph, reach: Reach): Warning[] {
  return reach.unseenParts.map(({ from, to }) => ({
    code: 'unread',
    message: msg`${to.ref} may go with ${from.ref}, but could not be read.`,
    subject: to.ref,
    cause: from.ref,
  }));
}
