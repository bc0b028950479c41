import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Diagnosis } from '../diagnosis';
import { saysItIsDeleting } from './managed';
import { latest, PATIENCE } from './timing';

/** Whether a terminating object has been still for longer than its kind is in a healthy deletion. */
export function isOverdue(resource: Resource, { reports, timing }: Diagnosis): boolean {
  const { deletionTimestamp } = resource.metadata;
  // A controller that keeps failing may keep changing its conditions, and that is no progress.
  if (timing.hasLasted(deletionTimestamp, PATIENCE.cloud)) return true;
  if (saysItIsDeleting(resource)) return false;
  // A Pod's deletionTimestamp is the end of its grace period, and may be still to come.
  if (typeKey(resource.ref) === 'Pod') return timing.hasLasted(deletionTimestamp);
  if (resource.role === 'usage') {
    const lastLook = reports.eventsAbout(resource)[0]?.lastTimestamp;
    return timing.hasStalled(latest([deletionTimestamp, lastLook]), PATIENCE.heldUsage);
  }
  const changes = (resource.status?.conditions ?? []).map(({ lastTransitionTime }) => lastTransitionTime);
  return timing.hasStalled(latest([deletionTimestamp, ...changes]));
}
