import { orphansDependents } from '@/lib/graph/collector';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { nameKey, type Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { gathered, type Work } from '@/lib/model/work';
import type { Blocker, Step } from './plan';

/** It was planned as a dependent, and someone has taken its owner references off since, so as to keep it. */
export function wasOrphanedSince(step: Step, resource: Resource, steps: ReadonlyMap<string, Step>): boolean {
  if (resource.metadata.ownerReferences?.length || isTerminating(resource) || step.role === 'config-usage')
    return false;
  const parentRole = steps.get(step.parent ?? '')?.role;
  // An XR follows its claim, and never had an owner reference to it.
  if (parentRole === 'claim' && step.role === 'composite') return false;
  return parentRole === 'composite' || step.waitsFor.some(({ reason }) => reason === 'owner');
}

/** Approving an owner's deletion does not cover what has been orphaned since, unless that goes for another reason too. */
export function orphanedSinceReview(
  graph: Graph,
  targets: readonly Ref[],
  steps: ReadonlyMap<string, Step>,
): Work<Blocker[]> {
  const named = new Set(targets.map(nameKey));
  const goesAnyway = ({ ref }: Step): boolean =>
    named.has(nameKey(ref)) ||
    graph.edgesTo(ref.uid, 'contains', 'manages').some(({ from }) => steps.has(from.id));
  const isBeingOrphaned = (resource: Resource): boolean =>
    !isTerminating(resource) &&
    (resource.metadata.ownerReferences ?? []).some(({ uid }) => {
      const owner = graph.get(uid);
      return owner !== undefined && orphansDependents(owner) && !steps.get(uid)?.orphans;
    });
  return gathered(steps.values(), (step): Blocker[] => {
    const resource = graph.get(step.ref.uid);
    if (
      !resource ||
      !(wasOrphanedSince(step, resource, steps) || isBeingOrphaned(resource)) ||
      goesAnyway(step)
    )
      return [];
    const message = msg`${step.ref} has been orphaned since the review, and no longer goes with its owner.`;
    return [{ code: 'grown', message, hint: 'Review the teardown again.', subject: step.ref }];
  });
}
