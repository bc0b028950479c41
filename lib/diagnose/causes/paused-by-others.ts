import { msg } from '@/lib/model/message';
import { finalizersOf, isTerminating } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { kubectl, target } from '../remedies/commands';
import { removeEachFinalizer } from '../remedies/last-resorts';
import { instructions } from '../remedies/remedy';

/** A pause that Teardown can read, but has no way of its own to lift. */
export const pausedByOthers: Cause = (resource, { graph }) => {
  const { paused, pauseSwitch } = resource.traits;
  if (!paused || pauseSwitch || !isTerminating(resource) || finalizersOf(resource).length === 0) return [];
  const wording = {
    id: 'unpause',
    title: `Find out why, then ${paused.toLift}`,
    consequence: 'Its controller then finishes deleting it. Someone may have paused it to prevent that.',
  };
  return [
    {
      code: 'paused',
      certainty: 'certain',
      cause: resource.ref,
      summary: msg`${resource.ref} ${paused.note}, so its controller will not finish deleting it.`,
      proof: [{ ref: resource.ref, note: paused.note }],
      remedies: (judged) => [
        instructions(wording, [kubectl('edit', ...target(resource.ref))]),
        ...removeEachFinalizer(graph, judged),
      ],
    },
  ];
};
