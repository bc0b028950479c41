import type { End } from '@/lib/graph/edge';
import { ownersOf } from '@/lib/graph/family';
import { isBuiltIn } from '@/lib/model/kind';
import { join, msg } from '@/lib/model/message';
import { typeKey, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Verdict } from '../cause';
import type { Diagnosis } from '../diagnosis';
import { PHRASES } from '../evidence/phrases';
import { letGo } from '../remedies/last-resorts';
import { confirmGone } from '../remedies/past-restoring';

/** Kinds that others connect to. */
const SERVER = /(Cluster|ControlPlane|Server|Instance)$/;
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
