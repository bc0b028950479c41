import type { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import type { ExternalResource } from '@/lib/model/traits';
import type { External } from './plan';

/** The cloud resource or disk behind an object, and what becomes of it when the object goes. */
export function externalOf(graph: Graph, resource: Resource): External | undefined {
  const own = ownExternalOf(resource);
  if (own) return isKeptByNamespace(graph, resource) ? { ...own, fate: 'kept' } : own;
  // A volume that is destroyed has a step of its own. One that is kept shows on its claim.
  const volume = graph.get(graph.edgesFrom(resource.ref.uid, 'binds')[0]?.to.id ?? '');
  const disk = volume && ownExternalOf(volume);
  return disk?.fate === 'kept' ? disk : undefined;
}

function ownExternalOf({ ref, traits: { external } }: Resource): External | undefined {
  return external && { name: external.id ?? ref.name, fate: external.fate };
}

function isKeptByNamespace(graph: Graph, { ref, traits: { external } }: Resource): boolean {
  if (!external?.keptByNamespace || !ref.namespace) return false;
  const namespace = graph.find({ apiVersion: 'v1', kind: 'Namespace', name: ref.namespace });
  return external.keptByNamespace.some((name) => namespace?.traits.keepSwitches?.includes(name));
}

/** The switch by which the cloud will refuse the delete. What is kept is never refused. */
export function cloudProtectionOf({ traits: { external } }: Resource): ExternalResource['protection'] {
  return external?.fate === 'destroyed' ? external.protection : undefined;
}
