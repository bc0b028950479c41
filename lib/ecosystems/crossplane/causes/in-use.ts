import type { Cause } from '@/lib/diagnose/cause';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { tearDown } from '@/lib/diagnose/remedies/remedy';
import { removeUsage } from '@/lib/diagnose/remedies/remove-usage';
import { ancestorsOf, rootOf } from '@/lib/graph/family';
import { endOfUsage } from '@/lib/graph/guards';
import { msg } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { awaitedThrough } from './awaited-through';

export const inUse: Cause = (usage, diagnosis) => {
  const { graph, deletions, asked } = diagnosis;
  const used = awaitedThrough(usage, diagnosis);
  const by = used && endOfUsage(graph, usage, 'by');
  if (!used || !by || isTerminating(usage) || deletions.isDue(usage)) return [];
  const user = graph.get(by.id);
  if (user && (deletions.isGoing(user) || (asked.has(user) && !deletions.isGoing(used)))) return [];

  // A parent would only make the user again.
  const root = user ? rootOf(graph, user).ref : by.ref;
  const wording = {
    title:
      root.uid === by.ref.uid
        ? 'Include the user in a teardown'
        : msg`Include ${root}, which made the user, in a teardown`,
    consequence:
      'The user goes first, and then what it used. Nothing is deleted until you have reviewed the plan.',
  };
  return [
    {
      code: 'in-use',
      certainty: user ? 'certain' : 'likely',
      cause: by.ref,
      summary: msg`${used.ref} is in use by ${by.ref}, which ${user ? 'is not being deleted' : 'was not read'}.`,
      proof: [
        { ref: usage.ref, note: 'stays as long as its user does' },
        { ref: by.ref, note: user ? 'is not being deleted' : 'was not read, so it may be stuck itself' },
      ],
      remedies: (usages) => [
        tearDown(wording, [
          root,
          ...new Set(usages.flatMap((one) => topAwaitedThrough(one, diagnosis) ?? [])),
        ]),
        ...usages.flatMap((one) => removeUsage(graph, one, msg`Remove ${one.ref}, if the need is not real`)),
      ],
    },
  ];
};

/** What is used, or the top of the deletion that it is a part of. A plan adds a deleted claim by itself. */
function topAwaitedThrough(usage: Resource, diagnosis: Diagnosis): Ref | undefined {
  const used = awaitedThrough(usage, diagnosis);
  if (!used) return undefined;
  const going = ancestorsOf(diagnosis.graph, used).filter(
    (above) => above.role !== 'claim' && diagnosis.deletions.isGoing(above),
  );
  return (going.at(-1) ?? used).ref;
}
