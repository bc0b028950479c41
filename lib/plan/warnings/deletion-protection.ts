import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import { cloudProtectionOf } from '../external';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** Once the delete has been sent, a blocker has nothing left to prevent. */
export function deletionProtection(graph: Graph, reach: Reach): Warning[] {
  return reach.members.filter(isTerminating).flatMap((member): Warning[] => {
    const protection = cloudProtectionOf(graph, member);
    if (!protection) return [];
    const { field, note } = protection;
    return [
      {
        code: 'deletion-protection',
        message: msg`${member.ref} is already being deleted ${note ? `and ${note}` : 'with deletion protection on'} (${field}), so the run will wait there.`,
        hint: note
          ? `${protection.toLift} or delete it in the cloud itself.`
          : 'Turn it off in the cloud itself: a controller sends no updates once an object is being deleted.',
        subject: member.ref,
      },
    ];
  });
}
