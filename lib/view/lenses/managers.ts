import type { Graph } from '@/lib/graph/graph';
import { nodeOfEnd } from '../nodes';
import type { Scene } from '../scene';

/** Adds the managers of all that is drawn, and theirs in turn. */
export function linkToManagers(scene: Scene, graph: Graph): void {
  // A Map's iterator also visits what is added on the way.
  for (const id of scene.nodes.keys()) {
    for (const { from } of graph.edgesTo(id, 'manages')) {
      // A set owns its Applications as well, and one edge says enough.
      if (from.id === id || scene.hasLink(from.id, 'owns', id)) continue;
      scene.link(scene.add(nodeOfEnd(graph, from)), 'manages', id);
    }
  }
}
