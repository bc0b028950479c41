import { about, join, msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import type { Diagnosis } from '../diagnosis';
import { PHRASES } from '../evidence/phrases';
import { lossOf } from '../finalizers/describe-finalizer';
import type { Outage } from '../finalizers/outage';
import type { Remedy } from '../finding';
import { kubectl, target } from './commands';
import { lookAtOutage } from './look-at';
import { instructions } from './remedy';

/** A controller that has run, and now dies of a fault in its code, takes up the same pending delete after each restart. */

export function whyItCrashes(resource: Resource, diagnosis: Diagnosis): string {
  const unborn = failedToCreate(resource, diagnosis) ? ', whose resource it had failed to create' : '';
  return ` It likely panics on the cleanup of this very object${unborn}, so a restart does not help.`;
}

export function getPastCrash(
  resource: Resource,
  finalizer: string,
  outage: Outage,
  diagnosis: Diagnosis,
): Remedy {
  const [dead] = diagnosis.webhooks.deadFor('UPDATE', resource);
  const wording = {
    id: 'get-past-crash',
    title: msg`Clean up by hand and remove the finalizer of ${resource.ref}, or upgrade the controller`,
    consequence: join([
      'The stack trace shows whether it crashes in a delete. If several objects wait, the lines before it name the one at fault.',
      failedToCreate(resource, diagnosis)
        ? 'Its resource was likely never created, and then letting go loses nothing. Check that first.'
        : msg`Removing the finalizer skips the cleanup. ${lossOf(diagnosis.graph, resource, finalizer)}`,
      ...(dead
        ? [
            msg`The webhook "${about([dead.configuration.ref], dead.webhook.name)}" is down and would refuse the patch, so first set its failurePolicy to Ignore, and set that back afterwards.`,
          ]
        : []),
      'If this object was the cause, the controller then stays up, and carries out every other delete that is pending.',
    ]),
  };
  return instructions(wording, [
    ...lookAtOutage(outage),
    ...(dead ? [kubectl('edit', ...target(dead.configuration.ref))] : []),
  ]);
}

function failedToCreate(resource: Resource, { reports }: Diagnosis): boolean {
  return (
    !resource.traits.external?.id &&
    reports
      .complaintsAbout(resource)
      .some(
        ({ isOld, reason, message }) =>
          isOld && [reason, message].some((text) => PHRASES.createFailed.test(text)),
      )
  );
}
