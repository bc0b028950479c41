import type { End } from '@/lib/graph/edge';
import { ownersOf } from '@/lib/graph/family';
import { isBuiltIn } from '@/lib/model/kind';
import { join, msg } from '@/lib/model/message';
import { groupOf, typeKey, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Verdict } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { absentReferentsOf } from '../evidence/knowledge';
import { failureOf } from '../evidence/managed';
import { PHRASES } from '../evidence/phrases';
import type { ReportedError } from '../evidence/reports';
import { letGo } from '../remedies/last-resorts';
import { confirmGone } from '../remedies/past-restoring';

/** Kinds that others connect to. */
export const SERVER = /(Cluster|ControlPlane|Server|Instance)$/;
/** Kinds that others live in. */
const CONTAINER = /(Cluster|Server|Instance|Database|Zone|Bucket|Realm|Repository|Vault|Service)$/;

/** A person supplies these, for the cloud that the server runs in. */
const CLOUD_ACCESS = /cloud|cred|identity|token/;

/** An operator writes a Secret for access to its server, and deletes it with that server. To restore it is then of no use. */
export function serverWentFirst(resource: Resource, secret: Ref, diagnosis: Diagnosis): Verdict | undefined {
  const { graph, reports, absence } = diagnosis;
  const { ref } = resource;
  // A cloud does not go with an object of the cluster.
  if (typeKey(secret) !== 'Secret' || resource.traits.external) return undefined;
  const stateOf = (end: End): string | undefined => {
    const found = graph.get(end.id);
    if (found) return isTerminating(found) ? 'is being deleted' : undefined;
    return absence.of(end) && 'is gone';
  };
  const server = [...ownersOf(graph, resource), ...graph.edgesFrom(ref.uid, 'refers-to').map(({ to }) => to)]
    .filter((end) => !isBuiltIn(end.ref) && SERVER.test(end.ref.kind) && stateOf(end))
    .find(
      (end) =>
        secret.name.startsWith(`${end.ref.name}-`) &&
        !CLOUD_ACCESS.test(secret.name.slice(end.ref.name.length)),
    );
  const isUnanswered = reports.find(resource, PHRASES.nobodyAnswers) !== undefined;
  if (!server) return undefined;
  return {
    code: 'already-gone',
    certainty: 'likely',
    cause: secret,
    summary: msg`The controller of ${ref} still tries to reach the server of ${server.ref}, which ${stateOf(server) ?? ''}. That server has likely gone first, along with ${secret}${isUnanswered ? ', since its address no longer answers' : ''}, so restoring the Secret is unlikely to help.`,
    proof: [
      { ref, note: 'is cleaned up through a server that is likely gone' },
      { ref: secret, note: 'gave access to that server, and is gone' },
    ],
    message: (reports.find(resource, PHRASES.notFound) ?? reports.errorOf(resource))?.message,
    remedies: (judged) => {
      const check = confirmGone(graph, judged);
      const consequence = join([
        msg`Check that the server of ${server.ref} is gone, with all that ran in it. Letting go then loses nothing.`,
        msg`If it still runs, restore ${secret} instead, and the controller finishes the cleanup.`,
      ]);
      return [{ ...check, consequence }, ...letGo(graph, judged)];
    },
  };
}

/** Asked about something whose parent is gone, many servers answer with a 403 or a 500, and not with a 404. */
export function parentWentFirst(
  resource: Resource,
  { error, message }: ReportedError,
  diagnosis: Diagnosis,
): Verdict | undefined {
  const { graph, absence, reports } = diagnosis;
  const { ref } = resource;
  const step = failureOf(resource, reports)?.step;
  const isBareRefusal =
    error === 'unauthorized' &&
    ![PHRASES.badCredentials, PHRASES.noCredentials, PHRASES.roleMissing, PHRASES.explicitDeny].some((one) =>
      one.test(message),
    );
  const mayMislead =
    isBareRefusal ||
    error === 'gone-or-unauthorized' ||
    error === 'server-fault' ||
    (error === 'other' && step === 'observe');
  if (!mayMislead || PHRASES.connectFailed.test(message)) return undefined;
  const parent = absentReferentsOf(resource, graph).find(
    (end) =>
      groupOf(end.ref) === groupOf(ref) &&
      CONTAINER.test(end.ref.kind) &&
      (absence.of(end) ?? absence.isUnseen(end.ref)),
  )?.ref;
  if (!parent) return undefined;
  return {
    code: 'already-gone',
    certainty: 'likely',
    cause: parent,
    summary: msg`${parent} seems to be gone, and the resource behind ${ref} likely went with it. Many servers then answer with this error instead of "not found", so its controller never finishes.`,
    proof: [
      { ref, note: 'has a cleanup that fails' },
      { ref: parent, note: 'seems to be gone' },
    ],
    message,
    remedies: (judged) => {
      const check = confirmGone(graph, judged, parent);
      const otherwise =
        "If the parent's own resource was kept, take the error at its word, and check the controller's access.";
      return [{ ...check, consequence: join([check.consequence, otherwise]) }, ...letGo(graph, judged)];
    },
  };
}
