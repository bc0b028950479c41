import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { msg, type Message } from '@/lib/model/message';
import { destroysExternalResource, hasRefusedDelete, type Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import type { Remedy } from '../finding';
import { cascadesSafely } from '../remedies/cascade';
import { externalNameOf } from '../remedies/last-resorts';
import { confirmed, offer, tearDown } from '../remedies/remedy';

/** The garbage collector doubles its delay after each refusal, so it can sit idle long after the Usage has gone. */
export const deleteNotRetried: Cause = (resource, diagnosis) => {
  const { deletions, timing } = diagnosis;
  if (!hasRefusedDelete(resource) || !deletions.isDue(resource) || diagnosis.waitsOf(resource).length > 0)
    return [];
  if (!timing.hasStalled(deletions.dueSince(resource))) return [];
  const isSure = deletions.keepersOf(resource).every((keeper) => diagnosis.absence.of(keeper) !== 'likely');
  return [
    {
      code: 'delete-not-retried',
      certainty: isSure ? 'certain' : 'likely',
      cause: resource.ref,
      summary: msg`A delete of ${resource.ref} was refused earlier, and has not been sent again now that nothing blocks it.`,
      proof: [{ ref: resource.ref, note: 'was refused earlier, and is free to go now' }],
      remedies: () => [deleteAgain(diagnosis.graph, resource)],
    },
  ];
};

function deleteAgain(graph: Graph, resource: Resource): Remedy {
  if (propagationFor(resource) !== 'Orphan' && !cascadesSafely(graph, resource)) {
    const consequence =
      'A plain delete would not keep the order. Nothing is deleted until you have reviewed the plan.';
    return tearDown({ title: 'Tear it down', consequence }, [rootOf(graph, resource).ref]);
  }
  const wording = {
    id: 'delete-again',
    title: 'Delete it again',
    consequence: msg`This is the delete that was refused. ${reachOf(resource)}`,
  };
  return confirmed(offer(wording, { type: 'delete', propagation: propagationFor(resource) }, [resource]));
}

function propagationFor(resource: Resource): 'Background' | 'Foreground' | 'Orphan' {
  if (resource.traits.refusedDelete?.policy === 'Orphan') return 'Orphan';
  // In the background an XR would vanish at once, and free what its children still need.
  return resource.role === 'composite' ? 'Foreground' : 'Background';
}

function reachOf(resource: Resource): Message {
  if (resource.traits.external) {
    return msg`It ${destroysExternalResource(resource) ? 'destroys' : 'keeps'} ${externalNameOf(resource)}.`;
  }
  return propagationFor(resource) === 'Orphan' ? 'What it owns is kept.' : 'What it owns goes with it.';
}
