import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { hasRefusedDelete } from '@/lib/model/resource';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** A Usage whose user goes too has done its work. Any other leaves something unguarded. */
export function lostProtection(graph: Graph, reach: Reach): Warning[] {
  return reach.usages
    .flatMap(({ ref }) => graph.edgesFrom(ref.uid, 'protects'))
    .flatMap(({ from: usage, to }): Warning[] => {
      const used = graph.get(to.id);
      if (!used || reach.has(to.id)) return [];
      const user = graph.edgesTo(to.id, 'uses').find(({ via }) => via?.id === usage.id)?.from;
      const isSpent = user !== undefined && (user.presence === 'missing' || reach.has(user.id));
      if (isSpent && !hasRefusedDelete(used)) return [];
      const retry = hasRefusedDelete(used)
        ? ' A delete of it was refused earlier, and whatever sent that may try again.'
        : '';
      const message = msg`${to.ref} will no longer be protected by ${usage.ref}.${retry}`;
      return [{ code: 'protection-lost', message, subject: to.ref, cause: usage.ref }];
    });
}
