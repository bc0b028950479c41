import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Resource } from '@/lib/model/resource';
import type { Tally } from '../nodes';
import { siblingGroupsOf, type SiblingGroup, type SiblingGroups } from './siblings';

/** Owners may form a cycle, which no real family is deep enough to be taken for. */
const DEEPEST_FAMILY = 50;

/**
 * What `allBelow` would find under each object, added up from the sibling groups. The Overview needs that for every stack,
 * and walking down from each costs fifty times as much.
 */
export class StackCounts {
  /** The top of every family, as it was when the counts were made. */
  readonly roots = new Set<Resource>();
  private readonly siblingGroups: SiblingGroups;
  private readonly counted: Set<SiblingGroup>;
  private readonly groupsBelow = new Map<string, SiblingGroup[]>();
  /** The sibling group of each object that an answer has depended on. */
  private readonly consulted = new Map<string, SiblingGroup | undefined>();
  /** UIDs by name. */
  private readonly namespaces: Map<string | undefined, string>;

  constructor(private readonly graph: Graph) {
    this.siblingGroups = siblingGroupsOf(graph);
    this.counted = new Set(this.siblingGroups.all());
    this.namespaces = new Map(graph.all(by.role('namespace')).map(({ ref }) => [ref.name, ref.uid]));
    for (const siblings of this.counted) {
      for (const uid of siblings.parent === undefined ? siblings.members : [siblings.parent]) {
        const root = this.rootOf(uid);
        if (root) this.roots.add(root);
      }
      for (const holder of this.holdersOf(siblings)) this.placeBelow(holder, siblings);
    }
  }

  /** Says whether it still has the right families and counts. It does while childless parts join and leave known sibling groups. */
  catchUp(changed: Iterable<string>): boolean {
    return (
      siblingGroupsOf(this.graph) === this.siblingGroups &&
      ![...changed].some((uid) => this.isOutdatedBy(uid))
    );
  }

  below({ ref }: Resource): Tally {
    const tally = { all: 0, deleting: 0 };
    for (const { members, deleting } of this.groupsBelow.get(ref.uid) ?? []) {
      tally.all += members.size;
      tally.deleting += deleting.size;
    }
    return tally;
  }

  isInKnownNamespace({ ref }: Resource): boolean {
    return this.namespaces.has(ref.namespace);
  }

  /** As `rootOf`, without a look at any object on the way. */
  rootOf(uid: string): Resource | undefined {
    let top = uid;
    for (let depth = 0; depth < DEEPEST_FAMILY; depth += 1) {
      const parent = this.consult(top)?.parent;
      if (parent === undefined) return this.graph.get(top);
      top = parent;
    }
    const start = this.graph.get(uid);
    return start && rootOf(this.graph, start);
  }

  private isOutdatedBy(uid: string): boolean {
    const siblings = this.siblingGroups.of(uid);
    if (this.consulted.has(uid)) return this.consulted.get(uid) !== siblings;
    if (!siblings) return false;
    const isNewRoot = siblings.parent === undefined;
    return isNewRoot || !this.counted.has(siblings) || this.graph.get(uid)?.role === 'namespace';
  }

  private consult(uid: string): SiblingGroup | undefined {
    const siblings = this.consulted.get(uid) ?? this.siblingGroups.of(uid);
    this.consulted.set(uid, siblings);
    return siblings;
  }

  private holdersOf(siblings: SiblingGroup): Set<string> {
    const holders = new Set<string>();
    const noteThoseAbove = ({ parent, namespace }: Partial<SiblingGroup> = {}): void => {
      const home = this.namespaces.get(namespace);
      if (parent !== undefined) holders.add(parent);
      if (home !== undefined) holders.add(home);
    };
    noteThoseAbove(siblings);
    for (const holder of holders) noteThoseAbove(this.consult(holder));
    return holders;
  }

  private placeBelow(holder: string, siblings: SiblingGroup): void {
    const below = this.groupsBelow.get(holder);
    if (below) below.push(siblings);
    else this.groupsBelow.set(holder, [siblings]);
  }
}
