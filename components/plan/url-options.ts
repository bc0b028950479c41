import { OVERRIDES, type Override, type PlanOptions, type Step } from '@/lib/plan/plan';
import type { Ref } from '@/lib/model/ref';
import { fromParam, toParam } from '@/lib/plan/selection';
import { fromTarget, toTarget } from '../navigation/targets';
import type { Params } from '../navigation/use-url';

export type ReviewOptions = PlanOptions & Required<Pick<PlanOptions, 'override'>>;

/** The plan's options have the same names in the review's URL as in the API. */
export function optionsIn(params: Pick<URLSearchParams, 'has' | 'get' | 'getAll'>): ReviewOptions {
  const select = fromParam(params.get('select'));
  const exclude = params.getAll('exclude').flatMap((one) => fromTarget(one) ?? []);
  return {
    select: select?.type === 'cluster' && exclude.length > 0 ? { ...select, exclude } : select,
    includeUsers: params.has('includeUsers'),
    inOrder: params.has('inOrder'),
    suspendManagers: params.has('suspendManagers'),
    override: OVERRIDES.filter((one) => params.getAll('override').includes(one)),
  };
}

interface Reviewed {
  targets: readonly Ref[];
  steps: readonly Pick<Step, 'ref' | 'method'>[];
}

/** The review that gives this plan again. A selection finds a cluster's targets, or a release's record, afresh. */
export function reviewParams({ targets, steps }: Reviewed, options: PlanOptions): Params {
  const { select, includeUsers, inOrder, suspendManagers, override } = options;
  const record = steps.find(({ method }) => method === 'tool')?.ref;
  const named = select?.type === 'cluster' ? [] : targets.filter(({ uid }) => !record || uid !== record.uid);
  const what = { select: select && toParam(select), target: named.map(toTarget) };
  const exclude = select?.type === 'cluster' ? select.exclude?.map(toTarget) : undefined;
  return { ...what, exclude, includeUsers, inOrder, suspendManagers, override };
}

export const OVERRIDE_WORDS: Record<Override, { label: string; description: string }> = {
  'keep-marks': {
    label: 'Override keep marks',
    description: 'Delete even what is marked for Argo CD, Flux or Helm to keep.',
  },
  'guard-rails': {
    label: 'Override guard rails',
    description: 'Delete even what Kubernetes, Crossplane, Argo CD, Flux or Teardown runs on.',
  },
  'missing-controller': {
    label: 'Override missing controllers',
    description: 'Delete even what no controller is left to finish deleting.',
  },
  'deletion-protection': {
    label: 'Override deletion protection',
    description: 'Send the delete even though the cloud is expected to refuse it.',
  },
  'unseen-users': {
    label: 'Override unseen users',
    description: 'Delete even what an object that you may not list could be using.',
  },
  references: {
    label: 'Override references',
    description: 'Delete even what a kept resource, or an object outside this plan, still depends on.',
  },
  unmarked: {
    label: 'Override unmarked objects',
    description:
      'Uninstall even though Helm might also delete an object that lacks the marks of the release.',
  },
  'in-progress': {
    label: 'Override operations in progress',
    description: 'Delete even what a sync or a Helm operation that has not ended may apply again.',
  },
  rehearsal: {
    label: 'Override the foreseen harm',
    description: 'Run the plan even though it is expected to do harm.',
  },
};
