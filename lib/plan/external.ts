import { lookUp } from '@/lib/graph/controllers/catalogue';
import type { Graph } from '@/lib/graph/graph';
import { isKept, keepingByNamespace } from '@/lib/graph/keep-switches';
import { cascades } from '@/lib/graph/managers';
import { managerKindOf } from '@/lib/model/manager';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { ExternalResource } from '@/lib/model/traits';
import { listOf } from '@/lib/model/wording';
import type { External } from './plan';

const WATCHES_SEVERAL =
  'its controller watches more than one namespace, and so reads the policy of its Namespace. To be sure, set that policy on the object';

/** What an object stands for outside the cluster, and what becomes of that when the object goes. */
export function externalOf(graph: Graph, resource: Resource): External | undefined {
  const own = ownExternalOf(graph, resource);
  if (own) return own;
  const bound = graph.edgesFrom(resource.ref.uid, 'binds')[0]?.to;
  const volume = bound && graph.get(bound.id);
  const disk = volume && ownExternalOf(graph, volume);
  // A volume that is destroyed has a step of its own. One that is kept shows on its claim.
  if (disk?.fate === 'kept') return disk;
  const why =
    bound?.presence === 'unknown'
      ? `Its ${bound.ref.kind} was not read, and may be destroyed with it.`
      : whyUnknown(graph, resource);
  return why ? { name: resource.ref.name, fate: 'unknown', why } : undefined;
}

function ownExternalOf(graph: Graph, resource: Resource): External | undefined {
  const { external, holdsData, sizeBytes } = resource.traits;
  if (!external) return undefined;
  const name = external.id ?? resource.ref.name;
  const what = external.type ? { name, type: external.type } : { name };
  if (isKept(graph, resource)) return { ...what, fate: 'kept' };
  const keptOnlyIf =
    keepingByNamespace(graph, resource) === 'unknown' ? WATCHES_SEVERAL : external.keptOnlyIf;
  if (keptOnlyIf) return { ...what, fate: 'unknown', why: `It is kept only if ${keptOnlyIf}.` };
  const { finalSnapshot } = external;
  return holdsData || finalSnapshot !== undefined || sizeBytes !== undefined
    ? { ...what, fate: 'destroyed', holdsData: true, finalSnapshot, sizeBytes }
    : { ...what, fate: 'destroyed' };
}

function whyUnknown(graph: Graph, resource: Resource): string | undefined {
  if (managerKindOf(resource)?.deploysHere(resource) === false && cascades(resource))
    return 'It deletes what it deployed to another cluster, which was not read.';
  const unexplained = finalizersOf(resource).filter(
    (name) => !lookUp(graph, name, resource)?.destroysNothing,
  );
  if (unexplained.length === 0) return undefined;
  return `Nothing says whether the cleanup behind its ${unexplained.length > 1 ? 'finalizers' : 'finalizer'} ${listOf(unexplained)} destroys anything else, in the cluster or outside it.`;
}

/** The switch by which the cloud will refuse the delete. What is kept is never refused. */
export function cloudProtectionOf(graph: Graph, resource: Resource): ExternalResource['protection'] {
  const protection = resource.traits.external?.protection;
  return protection && ownExternalOf(graph, resource)?.fate === 'destroyed' ? protection : undefined;
}
