import { list, msg } from '@/lib/model/message';
import type { Cause } from '../cause';
import { straysOf } from '../evidence/strays';
import { runningControllerOf } from '../finalizers/likely-controller';
import { deleteOrTearDown } from '../remedies/delete-or-tear-down';
import { letGo } from '../remedies/last-resorts';
import { isNeglected } from './controller-missing';

/** An operator lists an object's parts by label, so it also waits for one that was never given an owner. */
export const heldByStray: Cause = (resource, diagnosis) => {
  const { graph } = diagnosis;
  const { ref } = resource;
  if (!isNeglected(resource, diagnosis)) return [];
  const strays = straysOf(graph, resource);
  const [first] = strays;
  if (!first || !runningControllerOf(resource, diagnosis)) return [];
  return [
    {
      code: 'held-by-dependent',
      certainty: 'likely',
      cause: first.ref,
      summary: msg`${ref} likely waits for what is labelled as its part, but has no owner to delete it: ${list(strays.map((one) => one.ref))}.`,
      proof: [
        { ref, note: 'likely waits for all that has its label' },
        { ref: first.ref, note: 'has no owner, and is not being deleted' },
      ],
      remedies: (judged) => [
        deleteOrTearDown(graph, strays, 'what has its label', resource),
        ...letGo(graph, judged),
      ],
    },
  ];
};
