import type { Cause } from '@/lib/diagnose/cause';
import { removeUsage } from '@/lib/diagnose/remedies/remove-usage';
import { msg } from '@/lib/model/message';
import { isProtection } from '@/lib/model/resource';
import { awaitedThrough } from './awaited-through';

/** A Usage with only a reason never goes by itself: lifting it is a person's decision. */
export const protectedByUsage: Cause = (usage, diagnosis) => {
  const used = isProtection(usage) ? awaitedThrough(usage, diagnosis) : undefined;
  if (!used || diagnosis.deletions.underWay.has(usage) || diagnosis.waitsOf(usage).length > 0) return [];
  const goesWithTargets = diagnosis.asked.has(usage) && usage.metadata.ownerReferences !== undefined;
  if (goesWithTargets && !diagnosis.deletions.isGoing(used)) return [];
  return [
    {
      code: 'protected',
      certainty: 'certain',
      cause: usage.ref,
      summary: msg`${used.ref} is protected from deletion by ${usage.ref}.`,
      proof: [{ ref: usage.ref, note: 'protects it until someone removes the protection' }],
      message: usage.traits.guard?.reason,
      remedies: () =>
        removeUsage(diagnosis.graph, usage, 'Lift the protection, if its reason no longer holds'),
    },
  ];
};
