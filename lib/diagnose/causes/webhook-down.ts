import { label, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Cause, Verdict } from '../cause';
import { isCloudDeleting } from '../evidence/managed';
import { PHRASES } from '../evidence/phrases';
import { serviceOf, VALIDATING, type InstalledWebhook } from '../evidence/webhooks';
import type { Remedy } from '../finding';
import { describe, kubectl } from '../remedies/commands';
import { confirmed, instructions, offer } from '../remedies/remedy';
import type { Scene } from '../scene';

/** A dead admission webhook rejects the DELETE itself, or the update that would remove a finalizer. */
export const webhookDown: Cause = (resource, scene) => {
  if (!scene.fate.underWay.has(resource)) return [];
  const reported = fromMessages(resource, scene);
  return reported.length > 0 ? reported : fromRules(resource, scene);
};

function fromMessages(resource: Resource, { graph, reports, webhooks }: Scene): Verdict[] {
  return reports.complaintsAbout(resource).flatMap(({ message }) =>
    [...message.matchAll(PHRASES.webhookFailed)].flatMap(([, name = '']): Verdict[] => {
      const installed = webhooks.named(name);
      // The webhook has been removed since, and the controller has yet to try again.
      if (!installed && graph.catalog.isComplete && graph.catalog.showsAbsence(VALIDATING)) return [];
      return [
        { ...verdict(resource, name, installed), certainty: installed ? 'certain' : 'likely', message },
      ];
    }),
  );
}

function fromRules(resource: Resource, scene: Scene): Verdict[] {
  const dead = scene.webhooks.deadFor(isTerminating(resource) ? 'UPDATE' : 'DELETE', resource);
  if (dead.length === 0 || scene.waitsOf(resource).length > 0 || isCloudDeleting(resource)) return [];
  const isSilent = scene.reports.complaintsAbout(resource).length === 0;
  const needsUpdate = !isTerminating(resource) || Boolean(resource.metadata.finalizers?.length);
  const since = resource.metadata.deletionTimestamp ?? scene.fate.dueSince(resource);
  if (!isSilent || !needsUpdate || !scene.timing.hasStalled(since)) return [];
  return dead.map((installed) => verdict(resource, installed.webhook.name, installed));
}

function verdict(resource: Resource, name: string, installed?: InstalledWebhook): Verdict {
  // Without the configuration, the webhook's name is the best name for it.
  const cause = installed?.configuration.ref ?? { ...VALIDATING, name };
  return {
    code: 'api-unavailable',
    certainty: 'likely',
    cause,
    key: `webhook ${name}`,
    summary: `The admission webhook "${name}" does not answer, so the API server rejects what ${label(resource.ref)} needs to finish deleting.`,
    proof: [
      { ref: resource.ref, note: 'needs a request that this webhook must admit' },
      {
        ref: cause,
        note: installed ? `has the dead webhook "${name}"` : 'was not read, and may go by another name',
      },
    ],
    remedies: () => [mend(cause, installed), ...(installed ? [remove(installed)] : [])],
  };
}

function mend(configuration: Ref, installed?: InstalledWebhook): Remedy {
  const backend = serviceOf(installed?.webhook.clientConfig?.service);
  const wording = {
    id: 'mend',
    title: backend
      ? `Bring back the server behind ${label(backend)}`
      : 'Bring back the server behind the webhook',
    consequence: 'The deletion goes on by itself, and nothing is lost.',
  };
  const search = kubectl('get', 'validatingwebhookconfigurations,mutatingwebhookconfigurations');
  return instructions(wording, [installed ? describe(backend ?? configuration) : search]);
}

function remove({ configuration, webhook }: InstalledWebhook): Remedy {
  const isForUsages = webhook.name.startsWith('nousages.');
  const wording = {
    id: 'remove-webhook',
    title: 'Remove this one webhook, if its server is gone for good',
    consequence: isForUsages
      ? 'No Usage in the cluster protects anything after that, and every refused delete can go through.'
      : 'What it checked or changed goes unchecked, in the whole cluster. The other webhooks stay.',
  };
  return confirmed(offer(wording, { type: 'remove-webhook', webhook: webhook.name }, [configuration]));
}
