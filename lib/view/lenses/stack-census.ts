import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Resource } from '@/lib/model/resource';
import type { Tally } from '../nodes';
import { broodsOf, type Brood, type Broods } from './broods';

/** Owners may form a cycle, which no real family is deep enough to be taken for. */
const DEEPEST_FAMILY = 50;

/**
 * What `allBelow` would find under each object, added up from the broods. The Overview needs that for every stack,
 * and walking down from each costs fifty times as much.
 */
export class StackCensus {
  /** The top of every family, as it was when the census was taken. */
  readonly roots = new Set<Resource>();
  private readonly broods: Broods;
  private readonly counted: Set<Brood>;
  private readonly broodsBelow = new Map<string, Brood[]>();
  /** The brood of each object that an answer has depended on. */
  private readonly consulted = new Map<string, Brood | undefined>();
  /** UIDs by name. */
  private readonly namespaces: Map<string | undefined, string>;

  constructor(private readonly graph: Graph) {
    this.broods = broodsOf(graph);
    this.counted = new Set(this.broods.all());
    this.namespaces = new Map(graph.all(by.role('namespace')).map(({ ref }) => [ref.name, ref.uid]));
    for (const brood of this.counted) {
      for (const uid of brood.parent === undefined ? brood.members : [brood.parent]) {
        const root = this.rootOf(uid);
        if (root) this.roots.add(root);
      }
      for (const holder of this.holdersOf(brood)) this.placeBelow(holder, brood);
    }
  }

  /** Says whether it still has the right families and counts. It does while childless parts join and leave known broods. */
  catchUp(changed: Iterable<string>): boolean {
    return broodsOf(this.graph) === this.broods && ![...changed].some((uid) => this.isOutdatedBy(uid));
  }

  below({ ref }: Resource): Tally {
    const tally = { all: 0, deleting: 0 };
    for (const { members, deleting } of this.broodsBelow.get(ref.uid) ?? []) {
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
    const brood = this.broods.of(uid);
    if (this.consulted.has(uid)) return this.consulted.get(uid) !== brood;
    if (!brood) return false;
    const isNewRoot = brood.parent === undefined;
    return isNewRoot || !this.counted.has(brood) || this.graph.get(uid)?.role === 'namespace';
  }

  private consult(uid: string): Brood | undefined {
    const brood = this.consulted.get(uid) ?? this.broods.of(uid);
    this.consulted.set(uid, brood);
    return brood;
  }

  private holdersOf(brood: Brood): Set<string> {
    const holders = new Set<string>();
    const noteThoseAbove = ({ parent, namespace }: Partial<Brood> = {}): void => {
      const home = this.namespaces.get(namespace);
      if (parent !== undefined) holders.add(parent);
      if (home !== undefined) holders.add(home);
    };
    noteThoseAbove(brood);
    for (const holder of holders) noteThoseAbove(this.consult(holder));
    return holders;
  }

  private placeBelow(holder: string, brood: Brood): void {
    const below = this.broodsBelow.get(holder);
    if (below) below.push(brood);
    else this.broodsBelow.set(holder, [brood]);
  }
}
