import type { Resource } from '@/lib/model/resource';
import type { End } from './edge';
import type { Graph } from './graph';
import { resolveOwner } from './lookup';

/** Who made an object, and what it made. */

export function ownersOf(graph: Graph, resource: Resource): End[] {
  return graph.edgesTo(resource.ref.uid, 'owns').map((edge) => edge.from);
}

/** The one object that would make this one again: its controller, else the XR that lists it, else its claim. */
export function parentOf(graph: Graph, resource: Resource): End | undefined {
  const controller = resource.metadata.ownerReferences?.find((owner) => owner.controller);
  if (controller) return resolveOwner(resource, controller, graph);
  return graph.edgesTo(resource.ref.uid, 'composes', 'claims')[0]?.from;
}

/** As `parentOf`, if that is present. Views ask this of every object, so the common case comes first. */
export function presentParentOf(graph: Graph, resource: Resource): Resource | undefined {
  const controller = resource.metadata.ownerReferences?.find((owner) => owner.controller);
  return (controller && graph.get(controller.uid)) ?? graph.get(parentOf(graph, resource)?.id ?? '');
}

/** The objects whose parent has this id, which may be that of an absent end. */
export function childrenOf(graph: Graph, id: string): Resource[] {
  const children = new Set<Resource>();
  for (const { to } of graph.edgesFrom(id, 'owns', 'composes', 'claims')) {
    const child = graph.get(to.id);
    if (child && !children.has(child) && parentOf(graph, child)?.id === id) children.add(child);
  }
  return [...children];
}

/** The present parents of an object, nearest first. */
export function ancestorsOf(graph: Graph, resource: Resource): Resource[] {
  const line: Resource[] = [];
  let parent = presentParentOf(graph, resource);
  // Nothing stops two objects from owning each other.
  while (parent && parent !== resource && !line.includes(parent)) {
    line.push(parent);
    parent = presentParentOf(graph, parent);
  }
  return line;
}

export function rootOf(graph: Graph, resource: Resource): Resource {
  return ancestorsOf(graph, resource).at(-1) ?? resource;
}

/** An object that had owners and has outlived them all. An unread owner counts as alive. */
export function isLeftover(graph: Graph, resource: Resource): boolean {
  const named = resource.metadata.ownerReferences ?? [];
  // Nearly every object has a present owner or none, and that shows without a look at its edges.
  if (named.length === 0 || named.some(({ uid }) => graph.get(uid))) return false;
  return ownersOf(graph, resource).every((owner) => owner.presence === 'missing');
}
