import { rootOf } from '@/lib/graph/family';
import { endOfUsage } from '@/lib/graph/guards';
import { msg } from '@/lib/model/message';
import { isTerminating } from '@/lib/model/resource';
import type { BlockerCheck } from '@/lib/plan/check';
import type { Blocker } from '@/lib/plan/plan';

/** Crossplane does not let a composed Usage finish deleting while its user exists. */
export const heldUsage: BlockerCheck = ({ graph, reach }) =>
  reach.usages
    .filter(({ traits }) => traits.guard?.waitsForUser)
    .flatMap((usage): Blocker[] => {
      const user = graph.get(endOfUsage(graph, usage, 'by')?.id ?? '');
      if (!user || reach.has(user.ref.uid) || isTerminating(user)) return [];
      const root = rootOf(graph, user).ref;
      const used = endOfUsage(graph, usage, 'of');
      // That user has a blocker already, for needing a part of the plan.
      if (used && reach.has(used.id)) return [];
      return [
        {
          code: 'outside-user',
          message: msg`Crossplane holds ${usage.ref} for as long as ${user.ref} exists, which is not in this plan.`,
          hint: msg`Include ${root}, or remove it first.`,
          subject: usage.ref,
          cause: user.ref,
          include: root,
        },
      ];
    });
