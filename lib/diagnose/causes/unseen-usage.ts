import { label } from '@/lib/model/ref';
import type { Cause } from '../cause';
import { PHRASES } from '../evidence/phrases';
import { hasUnreadUsages } from '../evidence/usages';
import { kubectl } from '../remedies/commands';
import { instructions } from '../remedies/remedy';

const LIST_USAGES = ['usages.apiextensions', 'usages.protection', 'clusterusages.protection'].map((type) =>
  kubectl('get', `${type}.crossplane.io`, '-A'),
);

/** A refusal shows that there is a Usage, even where Usages were not read. It cannot show who the user is. */
export const unseenUsage: Cause = (resource, scene) => {
  if (!scene.fate.underWay.has(resource) || scene.waitsOf(resource).length > 0) return [];
  const denial = hasUnreadUsages(scene.graph) ? scene.reports.find(resource, PHRASES.usageDenial) : undefined;
  if (!denial && !scene.fate.isRefused(resource)) return [];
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
      summary: `A Usage is holding up ${label(resource.ref)}, but Usages were not read, so the rest of the chain is unknown.`,
      proof: [{ ref: resource.ref, note: 'is held up by a Usage that was not read' }],
      message: denial?.message,
      remedies: () => [instructions(wording, LIST_USAGES)],
    },
  ];
};
