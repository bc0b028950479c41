import { ancestorsOf, rootOf } from '@/lib/graph/family';
import { label, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { awaitedThrough, endOfUsage } from '../evidence/usages';
import { tearDown } from '../remedies/remedy';
import { removeUsage } from '../remedies/remove-usage';
import type { Scene } from '../scene';

export const inUse: Cause = (usage, scene) => {
  const { graph, fate, asked } = scene;
  const used = awaitedThrough(usage, scene);
  const by = used && endOfUsage(graph, usage, 'by');
  if (!used || !by || isTerminating(usage) || fate.isDue(usage)) return [];
  const user = graph.get(by.id);
  if (user && (fate.isGoing(user) || (asked.has(user) && !fate.isGoing(used)))) return [];

  // A parent would only make the user again.
  const root = user ? rootOf(graph, user).ref : by.ref;
  const wording = {
    title:
      root.uid === by.ref.uid
        ? 'Include the user in a teardown'
        : `Include ${label(root)}, which made the user, in a teardown`,
    consequence:
      'The user goes first, and then what it used. You review all that would go before anything does.',
  };
  return [
    {
      code: 'in-use',
      certainty: user ? 'certain' : 'likely',
      cause: by.ref,
      summary: `${label(used.ref)} is in use by ${label(by.ref)}, which ${user ? 'is not being deleted' : 'was not read'}.`,
      proof: [
        { ref: usage.ref, note: 'stays as long as its user does' },
        { ref: by.ref, note: user ? 'is not being deleted' : 'was not read, so it may be stuck itself' },
      ],
      remedies: (usages) => [
        tearDown(wording, [root, ...new Set(usages.flatMap((one) => topAwaitedThrough(one, scene) ?? []))]),
        ...usages.flatMap((one) =>
          removeUsage(graph, one, `Remove ${label(one.ref)}, if the need is not real`),
        ),
      ],
    },
  ];
};

/** What is used, or the top of the deletion that it is a part of. A plan adds a deleted claim by itself. */
function topAwaitedThrough(usage: Resource, scene: Scene): Ref | undefined {
  const used = awaitedThrough(usage, scene);
  if (!used) return undefined;
  const going = ancestorsOf(scene.graph, used).filter(
    (above) => above.role !== 'claim' && scene.fate.isGoing(above),
  );
  return (going.at(-1) ?? used).ref;
}
