import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Resource } from '@/lib/model/resource';
import type { Tally } from '../nodes';
import { broodsOf, type Brood, type Broods } from './broods';

/** Owners may form a cycle, which no real family is deep enough to be taken for. */
const DEEPEST_FAMILY = 50;

/**
 * What `allBelow` would find under each object, added up from the broods. The Overview needs that for every stack
 * after every change, and walking down from each costs fifty times as much.
 */
export class StackCensus {
  /** The top of every family. */
  readonly roots = new Set<Resource>();
  private readonly broods: Broods;
  private readonly tallies = new Map<string, Tally>();
  /** UIDs by name. */
  private readonly namespaces: Map<string | undefined, string>;

  constructor(private readonly graph: Graph) {
    this.broods = broodsOf(graph);
    this.namespaces = new Map(graph.all(by.role('namespace')).map(({ ref }) => [ref.name, ref.uid]));
    for (const brood of this.broods.all()) {
      for (const uid of brood.parent === undefined ? brood.members : [brood.parent]) {
        const root = this.rootOf(uid);
        if (root) this.roots.add(root);
      }
      for (const holder of this.holdersOf(brood)) this.count(brood, holder);
    }
  }

  below({ ref }: Resource): Tally {
    return this.tallies.get(ref.uid) ?? { all: 0, deleting: 0 };
  }

  isInKnownNamespace({ ref }: Resource): boolean {
    return this.namespaces.has(ref.namespace);
  }

  /** As `rootOf`, without a look at any object on the way. */
  rootOf(uid: string): Resource | undefined {
    let top = uid;
    for (let depth = 0; depth < DEEPEST_FAMILY; depth += 1) {
      const parent = this.broods.of(top)?.parent;
      if (parent === undefined) return this.graph.get(top);
      top = parent;
    }
    const start = this.graph.get(uid);
    return start && rootOf(this.graph, start);
  }

  private holdersOf(brood: Brood): Set<string> {
    const holders = new Set<string>();
    const noteThoseAbove = ({ parent, namespace }: Partial<Brood> = {}): void => {
      const home = this.namespaces.get(namespace);
      if (parent !== undefined) holders.add(parent);
      if (home !== undefined) holders.add(home);
    };
    noteThoseAbove(brood);
    for (const holder of holders) noteThoseAbove(this.broods.of(holder));
    return holders;
  }

  private count({ members, deleting }: Brood, holder: string): void {
    const tally = this.tallies.get(holder) ?? { all: 0, deleting: 0 };
    tally.all += members.size;
    tally.deleting += deleting.size;
    this.tallies.set(holder, tally);
  }
}
