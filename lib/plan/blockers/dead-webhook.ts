import { groupBy } from '@/lib/model/group-by';
import { msg } from '@/lib/model/message';
import type { BlockerCheck } from '../check';
import { nameOfWebhook, refusalsIn, staysDead } from '../dead-webhooks';
import type { Blocker } from '../plan';

/** An operator that was removed by its namespace leaves its webhooks behind, and they fail every request. */
export const deadWebhook: BlockerCheck = ({ graph, reach, consent }) =>
  [...groupBy(refusalsIn(graph, reach), ({ member }) => member)].flatMap(([member, refusals]): Blocker[] => {
    const dead = refusals.find((one) => staysDead(graph, reach, one.dead))?.dead;
    if (!dead || consent.overrides(member, 'missing-controller')) return [];
    return [
      {
        code: 'missing-controller',
        message: msg`${nameOfWebhook(dead)} calls a Service that is gone, so the API server will not let ${member.ref} go.`,
        hint: 'Install its server again first, or remove the webhook if that is gone for good.',
        subject: member.ref,
        cause: dead.configuration.ref,
        override: 'missing-controller',
      },
    ];
  });
