import type { Graph } from '@/lib/graph/graph';
import type { Relation } from '@/lib/graph/relations';
import { fold } from './fold';
import { groupNode } from './groups';
import { linkToManagers } from './lenses/managers';
import { StackCounts } from './lenses/stack-counts';
import { isStack, stacksAndUsages } from './lenses/stacks';
import { nodeOf } from './nodes';
import type { Scene } from './scene';
import type { View, ViewQuery } from './view';

const DRAWN_RELATIONS: Relation[] = ['uses', 'protects', 'manages'];

/**
 * The Overview of a whole source, for as long as it has the same cards and arrows. Most changes only alter a state or
 * a count, and to find and fold a thousand stacks again after each would take most of the server's time.
 */
export class KeptOverview {
  private readonly stackCounts: StackCounts;
  private readonly whole: Scene;
  private readonly folded: Scene;
  /** The cards that count what is below them. One that is only there as a manager does not. */
  private readonly counting: Set<string>;
  /** For the top of each family. */
  private readonly wasStack = new Map<string, boolean>();
  private readonly groupOf = new Map<string, string>();
  private readonly arrowsVersion: number;
  private mark: number;

  constructor(
    readonly graph: Graph,
    query: Pick<ViewQuery, 'expand'>,
  ) {
    this.mark = graph.changesSince().mark;
    this.arrowsVersion = graph.versionOf(...DRAWN_RELATIONS);
    this.stackCounts = new StackCounts(graph);
    this.whole = stacksAndUsages(graph, query, this.stackCounts);
    this.counting = new Set(this.whole.nodes.keys());
    linkToManagers(this.whole, graph);
    this.folded = fold(this.whole, query);
    for (const root of this.stackCounts.roots)
      this.wasStack.set(root.ref.uid, isStack(root, this.stackCounts));
    for (const { id, members = [] } of this.folded.nodes.values()) {
      for (const member of members) this.groupOf.set(member, id);
    }
  }

  /** Brings the states and counts up to date. If more than those may have changed, it says no and is of no more use. */
  catchUp(): boolean {
    const { mark, uids } = this.graph.changesSince(this.mark);
    if (!uids || !this.keepsOutline(uids)) return false;
    this.mark = mark;
    this.redrawGroupsOf(uids);
    for (const id of this.folded.nodes.keys()) this.redraw(this.folded, id);
    return true;
  }

  toView(): View {
    return this.folded.toView();
  }

  private keepsOutline(changed: ReadonlySet<string>): boolean {
    return (
      this.graph.versionOf(...DRAWN_RELATIONS) === this.arrowsVersion &&
      this.stackCounts.catchUp(changed) &&
      [...changed].every((uid) => this.keepsItsPlace(uid))
    );
  }

  private keepsItsPlace(uid: string): boolean {
    if (!this.wasStack.has(uid)) return true;
    const root = this.graph.get(uid);
    return root !== undefined && isStack(root, this.stackCounts) === this.wasStack.get(uid);
  }

  private redrawGroupsOf(changed: ReadonlySet<string>): void {
    const groups = new Set<string>();
    for (const uid of changed) {
      const group = this.groupOf.get(uid);
      if (group === undefined) continue;
      this.redraw(this.whole, uid);
      groups.add(group);
    }
    for (const id of groups) {
      const members = this.folded.nodes.get(id)?.members ?? [];
      const nodes = members.flatMap((member) => this.whole.nodes.get(member) ?? []);
      this.folded.nodes.set(id, groupNode(id, nodes));
    }
  }

  private redraw({ nodes }: Scene, id: string): void {
    const resource = this.graph.get(id);
    if (!resource) return;
    nodes.set(id, nodeOf(resource, this.counting.has(id) ? this.stackCounts.below(resource) : undefined));
  }
}
