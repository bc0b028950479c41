import type { Cause } from '@/lib/diagnose/cause';
import { cleanupFails } from '@/lib/diagnose/causes/error-verdicts';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { errorTypeOf } from '@/lib/diagnose/evidence/error-types';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { isTerminating, type Resource } from '@/lib/model/resource';

/** Its claim is gone, and its driver is to delete the disk before the object gets a `deletionTimestamp`. */
export function awaitsReclaim(volume: Resource): boolean {
  const { spec, status } = volume;
  const isReleased = status?.phase === 'Released' || status?.phase === 'Failed';
  return isReleased && spec?.persistentVolumeReclaimPolicy === 'Delete' && !isTerminating(volume);
}

/** The first tries fail in any deletion, until the disk has been detached, so only a lasting failure counts. */
export function failedDeleteOf(volume: Resource, { reports, timing }: Diagnosis): string | undefined {
  return reports
    .eventsAbout(volume)
    .find(
      ({ reason, metadata, lastTimestamp }) =>
        reason === 'VolumeFailedDelete' &&
        timing.hasLasted(metadata.creationTimestamp, PATIENCE.drain) &&
        !timing.hasLasted(lastTimestamp, PATIENCE.cloud),
    )?.message;
}

export const volumeNotReclaimed: Cause = (volume, diagnosis) => {
  const message = awaitsReclaim(volume) ? failedDeleteOf(volume, diagnosis) : undefined;
  if (!message) return [];
  const type = errorTypeOf('', message) ?? 'other';
  const isAdvised = type !== 'gone' && type !== 'namespace-terminating';
  return [cleanupFails(volume, isAdvised ? type : 'other', message, diagnosis)];
};
