import type { Cause } from '@/lib/diagnose/cause';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import type { Remedy } from '@/lib/diagnose/finding';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { qualifiedPlural } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { pluralOf } from '@/lib/model/plural';
import { groupOf, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';

const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

/** Objects that cannot be converted cannot be read, and so cannot be deleted. */
export const conversionWebhookDown: Cause = (resource, diagnosis) => {
  if (!isTerminating(resource)) return [];
  const message =
    diagnosis.reports.find(resource, PHRASES.conversionFailed)?.message ??
    failureToList(resource, diagnosis) ??
    '';
  const [, apiVersion, kind] = PHRASES.conversionFailed.exec(message) ?? [];
  if (!apiVersion || !kind) return [];

  const known = diagnosis.graph.catalog.kindOf({ apiVersion, kind });
  const name = `${known?.plural ?? pluralOf(kind)}.${groupOf({ apiVersion })}`;
  const crd = resource.role === 'crd' ? resource.ref : diagnosis.graph.resolve({ ...CRD, name }).ref;
  return [
    {
      code: 'api-unavailable',
      certainty: 'certain',
      cause: crd,
      summary: msg`The conversion webhook of ${crd} does not answer, so its objects cannot be read or deleted.`,
      proof: [
        ...(resource.role === 'crd' ? [] : [{ ref: resource.ref, note: `waits for ${kind} objects` }]),
        { ref: crd, note: 'has a conversion webhook that does not answer' },
      ],
      message,
      remedies: () => [mend(crd), switchOff(crd)],
    },
  ];
};

/** A live CRD's conditions are not read, but our own attempt to list its kind meets the same error. */
function failureToList({ role, ref }: Resource, { graph }: Diagnosis): string | undefined {
  if (role !== 'crd') return undefined;
  return graph.catalog.entries().find(({ kind, reason }) => reason && qualifiedPlural(kind) === ref.name)
    ?.reason;
}

function mend(crd: Ref): Remedy {
  const wording = {
    id: 'mend',
    title: 'Bring back the server behind the conversion webhook',
    consequence: 'The deletion goes on by itself, and nothing is lost.',
  };
  return instructions(wording, [
    kubectl('get', ...target(crd), '-o', 'jsonpath={.spec.conversion.webhook.clientConfig.service}'),
  ]);
}

function switchOff(crd: Ref): Remedy {
  const wording = {
    id: 'switch-off-conversion',
    title: 'Switch conversion off, if its server is gone for good',
    consequence:
      'Every object of this kind is then served unconverted, and a write can drop the fields that differ between versions.',
  };
  const patch = { spec: { conversion: { strategy: 'None', webhook: null } } };
  return instructions(wording, [
    kubectl('patch', ...target(crd), '--type=merge', '-p', JSON.stringify(patch)),
  ]);
}
