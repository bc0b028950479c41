import { objectsTo } from '@/lib/graph/neighbours';
import { list, msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { blamesDependents, failureOf } from '../evidence/managed';
import type { Remedy } from '../finding';
import { externalNameOf, giveUpExternal } from '../remedies/last-resorts';
import { lookAt } from '../remedies/look-at';
import { instructions, tearDown } from '../remedies/remedy';

export const externalRefused: Cause = (resource, diagnosis) => {
  const failure = failureOf(resource, diagnosis.reports);
  if (failure?.step !== 'delete') return [];
  // While what refers to it is being deleted too, the refusal is expected, and any cause lies there.
  const isWaiting = diagnosis.waitsOf(resource).some(({ isGuess }) => isGuess);
  if (isWaiting && !diagnosis.cycleOf(resource)) return [];
  const isFresh =
    diagnosis.isJustFreed(resource) || !diagnosis.timing.hasStalled(resource.metadata.deletionTimestamp);
  if (isFresh && blamesDependents(failure)) return [];
  return [
    {
      code: 'external-refused',
      certainty: 'certain',
      cause: resource.ref,
      summary: msg`The provider asked for ${externalNameOf(resource)} to be deleted and was refused, so ${resource.ref} stays.`,
      proof: [{ ref: resource.ref, note: 'has an external resource whose deletion is refused' }],
      message: failure.message,
      remedies: (judged) => [
        clearObstacle(resource, diagnosis),
        ...removeReferrers(resource, diagnosis),
        ...giveUpExternal(diagnosis.graph, judged),
      ],
    },
  ];
};

function clearObstacle(resource: Resource, diagnosis: Diagnosis): Remedy {
  const wording = {
    id: 'clear-obstacle',
    title: 'Remove what the message says is in the way',
    consequence:
      'That may be something that still depends on it, a deletion protection or a missing permission. The provider retries by itself, and nothing is left behind.',
  };
  return instructions(wording, lookAt(diagnosis, resource));
}

function removeReferrers(resource: Resource, { graph, deletions }: Diagnosis): Remedy[] {
  const referrers = objectsTo(graph, resource, 'refers-to')
    .filter((referrer) => !deletions.isGoing(referrer))
    .map(({ ref }) => ref);
  if (referrers.length === 0) return [];
  const consequence = msg`The obstacle may be ${list(referrers)}. Nothing is deleted until you have reviewed the plan.`;
  return [tearDown({ title: 'Tear down what still refers to it', consequence }, referrers)];
}
