import { OVERRIDES, type Override, type PlanOptions } from '@/lib/plan/plan';

type ReviewOptions = Required<Pick<PlanOptions, 'includeUsers' | 'inOrder' | 'suspendManagers' | 'override'>>;

/** The plan's options have the same names in the review's URL as in the API. */
export function optionsIn(params: Pick<URLSearchParams, 'has' | 'getAll'>): ReviewOptions {
  return {
    includeUsers: params.has('includeUsers'),
    inOrder: params.has('inOrder'),
    suspendManagers: params.has('suspendManagers'),
    override: OVERRIDES.filter((one) => params.getAll('override').includes(one)),
  };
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
    description: 'Delete a Secret even though a config that you may not list could be reading it.',
  },
  references: {
    label: 'Override references',
    description: 'Delete even what an object outside this plan still refers to or depends on.',
  },
  rehearsal: {
    label: 'Override the rehearsal',
    description: 'Run the plan even though its rehearsal ended in harm.',
  },
};
