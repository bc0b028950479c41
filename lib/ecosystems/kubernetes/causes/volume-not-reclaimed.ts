import type { Cause, Verdict } from '@/lib/diagnose/cause';
import { cleanupFails } from '@/lib/diagnose/causes/cleanup-fails';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { errorTypeOf } from '@/lib/diagnose/evidence/error-types';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { statusOf } from '../fields';
import { attachmentsOf } from '../nodes';
import { awaitsReclaim } from '../waits';

/** The failures of a delete that only volumes have. */
const FAULTS = [
  {
    phrase: PHRASES.noDeleter,
    because: 'no provisioner made it, and Kubernetes itself cannot delete such a volume',
    title: 'Delete the volume by hand, and its data if you no longer want that',
    consequence:
      'Deleting the object leaves the data where it is. Give volumes that you make by hand the reclaim policy Retain.',
  },
  {
    phrase: PHRASES.noDriverSecret,
    because: 'its driver is given no credentials, likely because the StorageClass that named them is gone',
    title:
      'Restore its StorageClass and the Secret that this names, or else delete the disk and the volume by hand',
    consequence: 'Either way, the disk is destroyed with its data.',
  },
  {
    phrase: PHRASES.hasCopies,
    because: 'the storage system keeps a disk that has snapshots or clones',
    title: 'Delete the snapshots and clones of the disk, including any that were made outside the cluster',
    consequence:
      'Their data is lost, and the provisioner then destroys the disk. To keep them, set the reclaim policy to Retain and delete only the volume.',
  },
];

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
  if (!awaitsReclaim(volume)) return [];
  const { graph, reports, timing } = diagnosis;
  const message = failedDeleteOf(volume, diagnosis);
  const isForgotten =
    timing.hasLasted(statusOf(volume).lastPhaseTransitionTime, PATIENCE.cloud) &&
    reports.eventsAbout(volume).every(({ lastTimestamp }) => timing.hasLasted(lastTimestamp, PATIENCE.cloud));
  if (!message && !isForgotten) return [];
  const attachments = attachmentsOf(graph, volume);
  const live = attachments.find((one) => !isTerminating(one));
  if (live) return [stillAttached(volume, live, message)];
  // One that is being detached has a finding of its own.
  if (attachments.length > 0) return [];
  if (!message) return [untried(volume)];
  const fault = FAULTS.find(({ phrase }) => phrase.test(message));
  if (fault) return [explained(volume, message, fault)];
  const type = errorTypeOf('', message) ?? 'other';
  const isAdvised = type !== 'gone' && type !== 'namespace-terminating';
  return [cleanupFails(volume, isAdvised ? type : 'other', message, diagnosis)];
};

function explained(
  { ref }: Resource,
  message: string,
  { because, title, consequence }: (typeof FAULTS)[number],
): Verdict {
  return {
    code: 'controller-error',
    certainty: 'likely',
    cause: ref,
    summary: msg`${ref} cannot be deleted, because ${because}.`,
    proof: [{ ref, note: 'has been released, but not deleted' }],
    message,
    remedies: () => [instructions({ id: 'mend', title, consequence }, [describe(ref)])],
  };
}

function stillAttached({ ref }: Resource, attachment: Resource, message?: string): Verdict {
  const wording = {
    id: 'detach',
    title: msg`Make sure that its node has unmounted the volume, then delete ${attachment.ref}`,
    consequence:
      'The driver detaches the disk, and then destroys it with its data, as the reclaim policy says.',
  };
  return {
    code: 'held-by-dependent',
    certainty: 'likely',
    cause: attachment.ref,
    summary: msg`${ref} has been released, but its disk is not deleted while ${attachment.ref} attaches it to a node, and nothing is deleting that.`,
    proof: [
      { ref, note: 'is held while it is attached to a node' },
      { ref: attachment.ref, note: 'is not being deleted' },
    ],
    message,
    remedies: () => [instructions(wording, [kubectl('delete', ...target(attachment.ref), '--wait=false')])],
  };
}

/** A provisioner gives up after some tries, and its Events expire. It never tries a volume that it did not make. */
function untried({ ref, spec }: Resource): Verdict {
  const wording = {
    id: 'restart',
    title: `Restart the provisioner${spec?.csi?.driver ? ` of ${spec.csi.driver}` : ''}, or else delete the disk and the volume by hand`,
    consequence:
      'Either way, the disk is destroyed with its data. To keep it, set the reclaim policy to Retain first.',
  };
  return {
    code: 'controller-missing',
    certainty: 'likely',
    cause: ref,
    key: `unreclaimed ${spec?.csi?.driver ?? spec?.storageClassName ?? ''}`,
    summary: msg`${ref} was released over an hour ago, and nothing is trying to delete it. Its provisioner has likely given up or is gone, or the volume was made by hand.`,
    proof: [{ ref, note: 'has been released, but not deleted' }],
    remedies: (judged) => [
      instructions(
        wording,
        judged.map((one) => describe(one.ref)),
      ),
    ],
  };
}
