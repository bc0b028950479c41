import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Step } from './plan';

/** It was planned as a dependent, and someone has taken its owner references off since, so as to keep it. */
export function wasOrphanedSince(step: Step, resource: Resource, steps: ReadonlyMap<string, Step>): boolean {
  if (step.method === 'sweep' || resource.metadata.ownerReferences?.length || isTerminating(resource))
    return false;
  return (
    steps.get(step.parent ?? '')?.role === 'composite' ||
    step.waitsFor.some(({ reason }) => reason === 'owner')
  );
}
