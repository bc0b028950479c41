import { hasPauseAnnotation, isPaused } from '@/lib/model/crossplane';
import { skipsReconcile } from '@/lib/model/managers/argo';
import { isSuspendedByUs } from '@/lib/model/managers/suspension';
import { ANNOTATION } from '@/lib/model/marks';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import { label } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { BlockerCheck } from './check';

/** A paused object never finishes deleting, and a run lifts no pause but Teardown's own. */
export const paused: BlockerCheck = ({ reach }) =>
  reach.members.filter(isPausedByOthers).map((member) => ({
    code: 'paused',
    message: `${label(member.ref)} is paused, so its controller would not finish deleting it.`,
    hint: hintFor(member),
    subject: member.ref,
  }));

function isPausedByOthers(member: Resource): boolean {
  if (skipsReconcile(member)) return finalizersOf(member).length > 0;
  if (!isPaused(member)) return false;
  // The pause marker is for claims and XRs, so on a managed resource it is a copy.
  return member.role === 'managed' ? !isSuspendedByUs(member) : !pauseMarkerOf(member);
}

function hintFor(member: Resource): string {
  if (skipsReconcile(member)) return `Find out why, then remove its annotation ${ANNOTATION.skipReconcile}.`;
  return hasPauseAnnotation(member)
    ? `Find out why, then remove its annotation ${ANNOTATION.paused}.`
    : 'Find out why its managementPolicies are empty, then set them.';
}
