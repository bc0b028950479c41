import { about, join, list, msg, type Message } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { generatedIdsIn, shortIdOf } from '../evidence/named-objects';
import { PHRASES } from '../evidence/phrases';
import type { Remedy } from '../finding';
import { ADVICE, type AdvisedError } from './advice-table';
import type { Advice } from './refusal-advice';
import { namedHolderIn, usualHoldersOf } from './usual-holders';

const RETRIES =
  'Once the cause is gone, the controller finishes the cleanup. Restart it if it does not try again.';

/** Completes "... cannot be deleted, because ...". */
export function reasonFor(error: AdvisedError, message: string): string {
  return adviceFor(error, message).because;
}

function adviceFor(error: AdvisedError, message: string): Advice {
  const isHeld = error === 'in-use' || error === 'not-empty';
  return { ...ADVICE[error], ...(isHeld && namedHolderIn(message)) };
}

export function adviceOn(
  error: AdvisedError,
  resource: Resource,
  message: string,
): Pick<Remedy, 'id' | 'title' | 'consequence'> {
  const { id, title, steps } = adviceFor(error, message);
  return { id, title, consequence: join([...detailsOf(error, resource, message), steps, RETRIES]) };
}

/** The cloud IDs in a message, but for the object's own. If that is not known, it is taken to be the first. */
export function otherIdsIn(message: string, resource: Resource): string[] {
  const ids = generatedIdsIn(message);
  const own = shortIdOf(resource) ?? ids[0];
  return ids.filter((id) => id !== own);
}

function detailsOf(error: AdvisedError, resource: Resource, message: string): Message[] {
  const { ref, traits } = resource;
  const protection = traits.external?.protection;
  if (error === 'protected' && protection) return [msg`${ref} has ${protection.field} set.`];
  if (error === 'unauthorized' && PHRASES.explicitDeny.test(message))
    return [
      'A policy denies this outright, which no grant overrides, so exempt the controller from that policy.',
    ];
  if (error === 'unreachable' && PHRASES.untrustedCertificate.test(message))
    return [
      "The server answers, but its certificate is not accepted. Renew that, or give the controller the server's CA and the name that the certificate is for.",
    ];
  if (error === 'misconfigured' && PHRASES.finalSnapshot.test(message))
    return [
      'Name a final snapshot in the spec. To skip the snapshot instead loses the data for good, but a replica can have none.',
    ];
  const ids = error === 'in-use' ? otherIdsIn(message, resource).map((id) => about([ref], id)) : [];
  if (ids.length > 0) return [msg`The message names ${list(ids)}, which no object here is known to manage.`];
  if (namedHolderIn(message)) return [];
  const holders = error === 'in-use' || error === 'timed-out' ? usualHoldersOf(resource, message) : undefined;
  return holders ? [holders] : [];
}
