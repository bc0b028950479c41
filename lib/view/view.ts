import type { Relation } from '@/lib/graph/relations';
import type { Ref } from '@/lib/model/ref';

// Views are served as JSON: add fields freely, but rename and remove none.

export const LENSES = ['usage', 'finalizers', 'ownership'] as const;
export type Lens = (typeof LENSES)[number];

/** How many nodes may be opened at once, so that a view stays bounded. */
export const MOST_EXPANDED = 20;

export interface ViewQuery {
  /** With none, the view is of stacks and the Usages between them. */
  lens?: Lens;
  /** The id of a node. Only what is in it or tied to it is shown. */
  focus?: string;
  /** The ids of folded nodes to open. */
  expand?: string[];
  /** Words that an object's kind, name or namespace must have. */
  filter?: string;
}

/**
 * `present` is for an object that says nothing of its health, and `mixed` for a group that disagrees.
 * `running` and `down` are for controllers.
 */
export type NodeState =
  | 'ready'
  | 'present'
  | 'not-ready'
  | 'failing'
  | 'paused'
  | 'deleting'
  | 'missing'
  | 'unknown'
  | 'mixed'
  | 'running'
  | 'down';

export interface ViewNode {
  /** For a present object, its UID. */
  id: string;
  type: 'resource' | 'group' | 'finalizer' | 'controller';
  kind: string;
  name: string;
  state: NodeState;
  ref?: Ref;
  /** Of a group whose members are all in one. */
  namespace?: string;
  /** How many objects are folded into it. */
  folded?: number;
  /** How many of those are being deleted. */
  deleting?: number;
  /** What is known of a finalizer or a controller. */
  note?: string;
}

/** Each reads as `from <relation> to`. */
export type ViewRelation = Relation | 'written-by' | 'held-by' | 'removed-by' | 'waits-for' | 'goes-before';

export interface ViewEdge {
  id: string;
  from: string;
  to: string;
  relation: ViewRelation;
  /** The far end is a guess from the name of a field. */
  inferred?: boolean;
}

/** A part of the graph that is small enough to draw. */
export interface View {
  nodes: ViewNode[];
  edges: ViewEdge[];
}
