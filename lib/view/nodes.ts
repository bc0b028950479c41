import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { conditionOf, isPaused, isTerminating, type Resource } from '@/lib/model/resource';
import { isSuspended } from '@/lib/model/suspension';
import { foldCounts } from './node-fields';
import type { NodeState, ViewNode } from './view';

const HEALTH_CONDITIONS = ['Ready', 'Healthy', 'Available', 'Established'];

export function stateOf(resource: Resource): NodeState {
  if (isTerminating(resource)) return 'deleting';
  if (isPaused(resource) || isSuspended(resource)) return 'paused';
  if (resource.traits.error !== undefined) return 'failing';
  const health = HEALTH_CONDITIONS.map((type) => conditionOf(resource, type)).find(Boolean);
  if (!health) return 'present';
  return health.status === 'True' ? 'ready' : 'not-ready';
}

/** How many objects there are, and how many of them are being deleted. */
export interface Tally {
  all: number;
  deleting: number;
}

export function tallyOf(resources: readonly Resource[]): Tally {
  return { all: resources.length, deleting: resources.filter(isTerminating).length };
}

export function nodeOf(resource: Resource, folded?: Tally): ViewNode {
  const { ref } = resource;
  return {
    id: ref.uid,
    type: 'resource',
    kind: ref.kind,
    name: ref.name,
    state: stateOf(resource),
    ref,
    ...(folded && foldCounts(folded.all, folded.deleting)),
  };
}

export function nodeOfEnd(graph: Graph, { id, ref, presence }: End): ViewNode {
  const resource = graph.get(id);
  if (resource) return nodeOf(resource);
  const state = presence === 'missing' ? 'missing' : 'unknown';
  return { id, type: 'resource', kind: ref.kind, name: ref.name, state, ref };
}
