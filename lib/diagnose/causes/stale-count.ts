import { lookUp } from '@/lib/graph/controllers/catalogue';
import { by } from '@/lib/graph/index-keys';
import { FINALIZER } from '@/lib/model/marks';
import { join, msg } from '@/lib/model/message';
import { typeKey } from '@/lib/model/ref';
import { finalizersOf, holds, type Resource } from '@/lib/model/resource';
import type { Cause, Verdict } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { removeFinalizer } from '../remedies/last-resorts';
import { lookAt } from '../remedies/look-at';
import { instructions } from '../remedies/remedy';
import { isNeglected } from './controller-missing';
import { caveatsOn, lastWordOf } from './finalizer-pending';

/** A controller says that the object is in use, but its finalizer waits only for objects of the cluster, and there are none. */
export function staleCount(
  resource: Resource,
  message: string | undefined,
  diagnosis: Diagnosis,
): Verdict | undefined {
  const { graph } = diagnosis;
  const { ref } = resource;
  const [finalizer, another] = finalizersOf(resource);
  if (!finalizer || another || diagnosis.waitsOf(resource).length > 0) return undefined;
  const { waitsForOthers, destroysNothing } = lookUp(graph, finalizer, ref) ?? {};
  if (!destroysNothing || !waitsForOthers) return undefined;
  const namesake =
    message && graph.all(by.type(typeKey(ref))).find((one) => one !== resource && one.ref.name === ref.name);
  const isSure = graph.catalog.isComplete && graph.catalog.gaps().length === 0;
  const wording = {
    id: 'restart',
    title: 'Confirm that nothing holds it, then restart its controller or remove the finalizer',
    consequence: msg`${isSure ? '' : 'Look among the kinds that were not read, and delete what holds it. '}If nothing does, letting go loses nothing.${namesake ? msg` Leave alone what uses ${namesake.ref}.` : ''}`,
  };
  return {
    code: message ? 'controller-error' : 'finalizer-pending',
    certainty: 'likely',
    cause: ref,
    summary: !message
      ? msg`${ref} keeps the finalizer ${finalizer}, which waits only for other objects, and none is seen. ${isSure ? 'Its controller has likely' : 'Either they were not read, or its controller has'} missed that they are gone.`
      : msg`The controller of ${ref} says that it is in use, but nothing ${isSure ? '' : 'that was read '}uses it. ${isSure ? 'Its count is likely' : 'Either its user was not read, or its count is'} out of date${namesake ? msg`, or includes the users of ${namesake.ref}, which has the same name` : ''}.`,
    proof: [{ ref, note: 'is held for an object that is not seen' }],
    message,
    remedies: (judged) => [
      instructions(
        { ...wording, consequence: join([wording.consequence, ...caveatsOn(resource, diagnosis)]) },
        lookAt(diagnosis, resource, finalizer),
      ),
      ...removeFinalizer(graph, judged, finalizer),
    ],
  };
}

/** The same with no word from the controller, which looks again only when one of those objects changes. */
export const waitOverlooked: Cause = (resource, diagnosis) =>
  isNeglected(resource, diagnosis) &&
  !lastWordOf(resource, diagnosis.reports) &&
  !holds(resource, FINALIZER.foreground)
    ? [staleCount(resource, undefined, diagnosis) ?? []].flat()
    : [];
