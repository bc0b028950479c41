import { byKindAndName } from './node-fields';
import type { View, ViewEdge, ViewNode, ViewRelation } from './view';

export interface SceneNode extends ViewNode {
  /** The ids that a group stands for. They stay behind when the scene becomes a view. */
  members?: string[];
  deletingMembers?: string[];
}

/** A view in the making, of any size. */
export class Scene {
  readonly nodes = new Map<string, SceneNode>();
  readonly edges = new Map<string, ViewEdge>();

  /** The first node with an id stays. Returns the id. */
  add(node: SceneNode): string {
    if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    return node.id;
  }

  link(from: string, relation: ViewRelation, to: string, inferred = false): void {
    if (from === to) return;
    const id = edgeId(from, relation, to);
    // One certain edge among those drawn as one makes the whole certain.
    if (inferred && this.edges.has(id)) return;
    this.edges.set(id, { id, from, to, relation, ...(inferred && { inferred }) });
  }

  hasLink(from: string, relation: ViewRelation, to: string): boolean {
    return this.edges.has(edgeId(from, relation, to));
  }

  toView(): View {
    const nodes = [...this.nodes.values()]
      .map(({ members, deletingMembers, ...node }) => node)
      .sort(byKindAndName);
    return { nodes, edges: [...this.edges.values()] };
  }
}

function edgeId(from: string, relation: ViewRelation, to: string): string {
  return `${from} ${relation} ${to}`;
}
