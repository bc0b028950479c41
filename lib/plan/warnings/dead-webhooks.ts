import type { Graph } from '@/lib/graph/graph';
import { groupBy } from '@/lib/model/group-by';
import { list, msg } from '@/lib/model/message';
import { compareRefs } from '@/lib/model/ref';
import { nameOfWebhook, refusalsIn, staysDead } from '../dead-webhooks';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** A rehearsal calls no webhooks, so it would not show these. */
export function deadWebhooks(graph: Graph, reach: Reach): Warning[] {
  return [...groupBy(refusalsIn(graph, reach), ({ dead }) => dead)]
    .filter(([dead]) => !staysDead(graph, reach, dead))
    .map(([dead, own]) => {
      const refs = own.map(({ member }) => member.ref).sort(compareRefs);
      return {
        code: 'stuck',
        message: msg`${nameOfWebhook(dead)} has no server that is ready, so the API server will not let ${list(refs)} go.`,
        hint: 'Bring its server back first, or remove the webhook if that is gone for good.',
        subject: refs[0],
        cause: dead.configuration.ref,
      };
    });
}
