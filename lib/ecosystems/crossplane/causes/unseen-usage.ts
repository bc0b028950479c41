import type { Cause } from '@/lib/diagnose/cause';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { kubectl } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { hasUnreadUsages } from '@/lib/graph/guards';
import { msg } from '@/lib/model/message';

const LIST_USAGES = ['usages.apiextensions', 'usages.protection', 'clusterusages.protection'].map((type) =>
  kubectl('get', `${type}.crossplane.io`, '-A'),
);

/** A refusal shows that there is a Usage, even where Usages were not read. It cannot show who the user is. */
export const unseenUsage: Cause = (resource, diagnosis) => {
  if (!diagnosis.deletions.underWay.has(resource) || diagnosis.waitsOf(resource).length > 0) return [];
  const denial = hasUnreadUsages(diagnosis.graph)
    ? diagnosis.reports.find(resource, PHRASES.usageDenial)
    : undefined;
  if (!denial && !diagnosis.deletions.isRefused(resource)) return [];
  const wording = {
    id: 'find-usage',
    title: 'Find the Usage',
    consequence:
      'This changes nothing. With the Usages and their users at hand, Teardown can follow the wait to its end.',
  };
  return [
    {
      code: denial?.match[1] ? 'protected' : 'in-use',
      certainty: 'likely',
      cause: resource.ref,
      summary: msg`A Usage is holding up ${resource.ref}, but Usages were not read, so the rest of the chain is unknown.`,
      proof: [{ ref: resource.ref, note: 'is held up by a Usage that was not read' }],
      message: denial?.message,
      remedies: () => [instructions(wording, LIST_USAGES)],
    },
  ];
};
