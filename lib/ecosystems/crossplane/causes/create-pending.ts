import type { Cause } from '@/lib/diagnose/cause';
import { awaitsExternalDelete, failureOf, isCloudDeleting } from '@/lib/diagnose/evidence/managed';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import type { Remedy } from '@/lib/diagnose/finding';
import { externalNameOf, letGo } from '@/lib/diagnose/remedies/last-resorts';
import { confirmed, offer } from '@/lib/diagnose/remedies/remedy';
import { join, msg } from '@/lib/model/message';
import { annotationOf, type Resource } from '@/lib/model/resource';
import { ANNOTATION } from '../marks';

/** The provider stopped between asking the cloud and noting the answer, and will not guess what happened. */
export const createPending: Cause = (resource, { graph, reports, timing }) => {
  if (!awaitsExternalDelete(resource) || !hasOpenCreate(resource)) return [];
  const message = reports.find(resource, PHRASES.createPending)?.message;
  // Some providers opt out of this check, and show it by getting further.
  const gotFurther = isCloudDeleting(resource) || failureOf(resource, reports) !== undefined;
  if (!message && (gotFurther || !timing.hasStalled(resource.metadata.deletionTimestamp))) return [];
  return [
    {
      code: 'create-pending',
      certainty: message ? 'certain' : 'likely',
      cause: resource.ref,
      summary: msg`The provider never recorded whether it created ${resource.ref}, and will not go on until someone has checked.`,
      proof: [{ ref: resource.ref, note: 'was being created, and its provider did not record the result' }],
      message,
      remedies: (judged) => [clear(resource), ...letGo(graph, judged)],
    },
  ];
};

function hasOpenCreate(resource: Resource): boolean {
  const timeOf = (key: string): number => Date.parse(annotationOf(resource, key) ?? '') || 0;
  return (
    timeOf(ANNOTATION.createPending) >
    Math.max(timeOf(ANNOTATION.createSucceeded), timeOf(ANNOTATION.createFailed))
  );
}

function clear(resource: Resource): Remedy {
  const wording = {
    id: 'clear-pending-create',
    title: 'Check the cloud, then clear the pending create',
    consequence: join([
      `Look for a ${resource.kind} made at about ${annotationOf(resource, ANNOTATION.createPending) ?? ''}.`,
      msg`The provider deletes only ${externalNameOf(resource)}, so one under another name is left behind`,
      `unless you first put that name in the annotation ${ANNOTATION.externalName}.`,
    ]),
  };
  return confirmed(offer(wording, { type: 'clear-pending-create' }, [resource]));
}
