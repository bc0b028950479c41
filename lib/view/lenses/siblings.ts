import { presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { keptCurrent, type Summary } from '@/lib/graph/kept-current';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { isEvent } from '../scope';

/** The objects that have one parent and one namespace, and so are below the same things. */
export interface SiblingGroup {
  /** The UID of the parent, if they have one that is present. */
  parent?: string;
  namespace?: string;
  members: Set<string>;
  deleting: Set<string>;
}

/** Every object but the Events is in one sibling group. */
export class SiblingGroups implements Summary {
  private readonly byKey = new Map<string, SiblingGroup>();
  private readonly byMember = new Map<string, SiblingGroup>();

  constructor(private readonly graph: Graph) {}

  all(): Iterable<SiblingGroup> {
    return this.byKey.values();
  }

  of(uid: string): SiblingGroup | undefined {
    return this.byMember.get(uid);
  }

  note(uid: string, resource: Resource | undefined): void {
    if (!resource || isEvent(resource.ref)) {
      this.leave(uid);
      return;
    }
    const siblings = this.groupAt(presentParentOf(this.graph, resource)?.ref.uid, resource.ref.namespace);
    if (!siblings.members.has(uid)) {
      this.leave(uid);
      siblings.members.add(uid);
      this.byMember.set(uid, siblings);
    }
    if (isTerminating(resource)) siblings.deleting.add(uid);
    else siblings.deleting.delete(uid);
  }

  private leave(uid: string): void {
    const siblings = this.byMember.get(uid);
    if (!siblings) return;
    this.byMember.delete(uid);
    siblings.members.delete(uid);
    siblings.deleting.delete(uid);
    if (siblings.members.size === 0) this.byKey.delete(keyOf(siblings.parent, siblings.namespace));
  }

  private groupAt(parent: string | undefined, namespace: string | undefined): SiblingGroup {
    const key = keyOf(parent, namespace);
    const siblings = this.byKey.get(key) ?? { parent, namespace, members: new Set(), deleting: new Set() };
    this.byKey.set(key, siblings);
    return siblings;
  }
}

function keyOf(parent = '', namespace = ''): string {
  return `${namespace} ${parent}`;
}

export const siblingGroupsOf = keptCurrent((graph) => new SiblingGroups(graph));
