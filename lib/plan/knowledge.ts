import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';
import type { EmptyingKnowledge } from './emptying/knowledge';

export interface Tool {
  title: string;
  /** A workload's name, or its label `app`, `app.kubernetes.io/name` or `app.kubernetes.io/part-of`. */
  names: string[];
  usualNamespace?: string;
  /** The object cannot finish deleting without it. */
  finalizes: (resource: Resource) => boolean;
}

/** The parts of a stack that no owner reference leads to any more, because a parent in between is gone. */
export interface LostParts {
  of: (graph: Graph, member: Resource) => readonly Resource[];
  /** The same for a target that may be gone. */
  named: (graph: Graph, root: Ref, role: Role | undefined) => Resource[];
  /** All that has a label with its name, which proves nothing. */
  labelledWith: (graph: Graph, root: Ref, role: Role | undefined) => Resource[];
  /** The root that a part's labels name, supposing that it was of this kind. */
  rootInLabels: (part: Resource, kind: Kind, role: Role | undefined) => Ref | undefined;
}

/** Of the kinds that may use an object, those that could not be listed. `unseen` picks them, in a namespace or anywhere. */
export type UnseenUsers = (
  resource: Resource,
  unseen: (isUser: (kind: Kind) => boolean, namespace?: string) => Kind[],
) => Kind[];

/** An order that nothing in the objects shows. It yields to every need that they do show. */
export interface GivenOrder {
  first: Resource[];
  then: Resource[];
}

export interface PlanKnowledge extends EmptyingKnowledge {
  tool?: Tool;
  lostParts?: LostParts;
  unseenUsersOf?: UnseenUsers;
  /** The cluster itself runs on this object, which one of the ecosystem's `blockers` guards. */
  isFoundation?: (graph: Graph, resource: Resource) => boolean;
  /** The targets that stand for a release. There are none once it is gone. */
  objectsOfRelease?: (graph: Graph, release: { name: string; namespace: string }) => Ref[] | undefined;
  orderAmong?: (byType: ReadonlyMap<string, readonly Resource[]>) => GivenOrder[];
}

export function planKnowledgeOf({ ecosystems }: Graph): readonly PlanKnowledge[] {
  return ecosystems.list;
}
