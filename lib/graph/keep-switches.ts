import type { Resource } from '@/lib/model/resource';
import type { Graph } from './graph';

/** Its Namespace has the operator keep what the object stands for. */
export function isKeptByNamespace(graph: Graph, { ref, traits: { external } }: Resource): boolean {
  if (!external?.keptByNamespace || !ref.namespace) return false;
  const namespace = graph.find({ apiVersion: 'v1', kind: 'Namespace', name: ref.namespace });
  return external.keptByNamespace.some((name) => namespace?.traits.keepSwitches?.includes(name));
}
