import { lookUp } from '@/lib/graph/controllers/catalogue';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { Verdict } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { removeFinalizer } from '../remedies/last-resorts';
import { lookAt } from '../remedies/look-at';
import { instructions } from '../remedies/remedy';

/** A controller says that the object is in use, but its finalizer waits only for objects of the cluster, and there are none. */
export function staleCount(resource: Resource, message: string, diagnosis: Diagnosis): Verdict | undefined {
  const { graph } = diagnosis;
  const { ref } = resource;
  const [finalizer, another] = finalizersOf(resource);
  if (!finalizer || another || diagnosis.waitsOf(resource).length > 0) return undefined;
  const { waitsForOthers, destroysNothing } = lookUp(graph, finalizer, ref) ?? {};
  if (!destroysNothing || !waitsForOthers) return undefined;
  const namesake = graph
    .all(by.type(typeKey(ref)))
    .find((one) => one !== resource && one.ref.name === ref.name);
  const isSure = graph.catalog.isComplete && graph.catalog.gaps().length === 0;
  const wording = {
    id: 'restart',
    title: 'Confirm that nothing uses it, then restart its controller or remove the finalizer',
    consequence: msg`${isSure ? '' : 'Look among the kinds that were not read, and delete any user that you find. '}If nothing uses it, letting go loses nothing.${namesake ? msg` Leave alone what uses ${namesake.ref}.` : ''}`,
  };
  return {
    code: 'controller-error',
    certainty: 'likely',
    cause: ref,
    summary: msg`The controller of ${ref} says that it is in use, but nothing ${isSure ? '' : 'that was read '}uses it. ${isSure ? 'Its count is likely' : 'Either its user was not read, or its count is'} out of date${namesake ? msg`, or includes the users of ${namesake.ref}, which has the same name` : ''}.`,
    proof: [{ ref, note: 'is held for a user that is not seen' }],
    message,
    remedies: (judged) => [
      instructions(wording, lookAt(diagnosis, resource, finalizer)),
      ...removeFinalizer(graph, judged, finalizer),
    ],
  };
}
