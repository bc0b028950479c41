import { presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { keptCurrent, type Summary } from '@/lib/graph/kept-current';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { isEvent } from '../scope';

/** The objects that have one parent and one namespace, and so are below the same things. */
export interface Brood {
  /** The UID of the parent, if they have one that is present. */
  parent?: string;
  namespace?: string;
  members: Set<string>;
  deleting: Set<string>;
}

/** Every object but the Events is in one brood. */
export class Broods implements Summary {
  private readonly byKey = new Map<string, Brood>();
  private readonly byMember = new Map<string, Brood>();

  constructor(private readonly graph: Graph) {}

  all(): Iterable<Brood> {
    return this.byKey.values();
  }

  of(uid: string): Brood | undefined {
    return this.byMember.get(uid);
  }

  note(uid: string, resource: Resource | undefined): void {
    if (!resource || isEvent(resource.ref)) {
      this.leave(uid);
      return;
    }
    const brood = this.broodAt(presentParentOf(this.graph, resource)?.ref.uid, resource.ref.namespace);
    if (!brood.members.has(uid)) {
      this.leave(uid);
      brood.members.add(uid);
      this.byMember.set(uid, brood);
    }
    if (isTerminating(resource)) brood.deleting.add(uid);
    else brood.deleting.delete(uid);
  }

  private leave(uid: string): void {
    const brood = this.byMember.get(uid);
    if (!brood) return;
    this.byMember.delete(uid);
    brood.members.delete(uid);
    brood.deleting.delete(uid);
    if (brood.members.size === 0) this.byKey.delete(keyOf(brood.parent, brood.namespace));
  }

  private broodAt(parent: string | undefined, namespace: string | undefined): Brood {
    const key = keyOf(parent, namespace);
    const brood = this.byKey.get(key) ?? { parent, namespace, members: new Set(), deleting: new Set() };
    this.byKey.set(key, brood);
    return brood;
  }
}

function keyOf(parent = '', namespace = ''): string {
  return `${namespace} ${parent}`;
}

export const broodsOf = keptCurrent((graph) => new Broods(graph));
