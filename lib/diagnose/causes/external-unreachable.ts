import { msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import type { Cause } from '../cause';
import { failureOf } from '../evidence/managed';
import { PHRASES } from '../evidence/phrases';
import { describe } from '../remedies/commands';
import { giveUpExternal } from '../remedies/last-resorts';
import { lookAt } from '../remedies/look-at';
import { instructions } from '../remedies/remedy';

export const externalUnreachable: Cause = (resource, diagnosis) => {
  const failure = failureOf(resource, diagnosis.reports);
  if (!failure || (failure.step === 'delete' && !PHRASES.networkFault.test(failure.message))) return [];
  const config = diagnosis.graph.edgesFrom(resource.ref.uid, 'configured-by')[0]?.to;
  const note =
    failure.step === 'observe' ? 'cannot be looked up by its provider' : 'cannot be reached by its provider';
  const wording = {
    id: 'restore-access',
    title: "Restore the provider's access",
    consequence:
      'Check the credentials, the permissions and the network path that the message points to. The provider retries by itself, and nothing is left behind.',
  };
  return [
    {
      code: 'external-unreachable',
      certainty: 'certain',
      cause: resource.ref,
      // One expired credential fails every resource of its config in the same words.
      key: config && `${config.id} ${gistOf(failure.message, resource)}`,
      summary: msg`The external resource behind ${resource.ref} ${note}, so it cannot be deleted.`,
      proof: [{ ref: resource.ref, note }],
      message: failure.message,
      remedies: (judged) => [
        instructions(wording, [...(config ? [describe(config.ref)] : []), ...lookAt(diagnosis, resource)]),
        ...giveUpExternal(diagnosis.graph, judged),
      ],
    },
  ];
};

/** The message without what differs from one object or request to the next. */
function gistOf(message: string, { ref }: Resource): string {
  return message
    .split(/[^\w.-]+/)
    .filter((word) => word !== ref.name && word !== ref.kind && !/\d/.test(word))
    .join(' ');
}
