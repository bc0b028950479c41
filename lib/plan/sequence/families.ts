import type { Graph } from '@/lib/graph/graph';
import { resolveOwner } from '@/lib/graph/lookup';
import type { Resource } from '@/lib/model/resource';
import { composerOf, withComposers } from '../stack';
import type { DraftStep } from './draft-step';

interface Steps {
  graph: Graph;
  steps: readonly DraftStep[];
  get(uid: string): DraftStep | undefined;
  stepsOf(resources: readonly Resource[]): DraftStep[];
}

/**
 * Tells each step of its owners and its parts, as far as those are in the plan. It works upwards from each step,
 * because that is far quicker than asking the graph for the parts of each XR.
 */
export function linkFamilies(draft: Steps): void {
  const lines = new Map<Resource, DraftStep[]>();
  for (const step of draft.steps) {
    step.owners = ownersInPlan(draft, step.resource);
    const composer = composerOf(draft.graph, step.resource);
    if (!composer) continue;
    const line = lines.get(composer) ?? draft.stepsOf(withComposers(draft.graph, composer));
    lines.set(composer, line);
    const [nearest] = line;
    if (nearest?.resource === composer) {
      step.partOf = nearest;
      nearest.parts.push(step);
    }
    for (const above of line) if (above !== step) above.partsBelow.push(step);
  }
}

function ownersInPlan(draft: Steps, resource: Resource): DraftStep[] {
  const { ownerReferences = [] } = resource.metadata;
  const owners = ownerReferences.map((owner) => draft.get(resolveOwner(resource, owner, draft.graph).id));
  // `filter` makes room for 17 entries, which adds up over a large plan.
  return owners.every((owner) => owner !== undefined)
    ? owners
    : owners.filter((owner) => owner !== undefined);
}
