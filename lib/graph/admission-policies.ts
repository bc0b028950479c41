import type { MatchResources } from '@/lib/model/kept-fields';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from './graph';
import { by } from './index-keys';
import { intercepts, type Operation } from './webhooks';

export interface BoundPolicy {
  policy: Resource;
  binding: Resource;
}

export const POLICY = { apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingAdmissionPolicy' };

/** The admission policies that can refuse a request. One that is not bound, or only warns, cannot. */
export function policiesIn(graph: Graph): BoundPolicy[] {
  return graph
    .all(by.type('ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io'))
    .filter(({ spec }) => spec?.validationActions?.includes('Deny'))
    .flatMap((binding) => {
      const policy = graph.find({ ...POLICY, name: binding.spec?.policyName ?? '' });
      return policy ? [{ policy, binding }] : [];
    });
}

export function judges(
  graph: Graph,
  { policy, binding }: BoundPolicy,
  operation: Operation,
  resource: Resource,
): boolean {
  const constraints = policy.spec?.matchConstraints;
  const matches = ({ resourceRules, excludeResourceRules, ...selectors }: MatchResources = {}): boolean =>
    intercepts(
      graph,
      { ...selectors, rules: resourceRules ?? constraints?.resourceRules },
      operation,
      resource,
    ) && !intercepts(graph, { rules: excludeResourceRules }, operation, resource);
  return matches(constraints) && matches(binding.spec?.matchResources);
}
