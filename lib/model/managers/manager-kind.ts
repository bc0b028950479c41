import type { Ref } from '../ref';
import type { Resource } from '../resource';

/** One entry of a manager's own record of what it has applied. */
export interface Listed {
  ref: Ref;
  /** False for a hook, and for what has left the source and is only waiting to be pruned. */
  isWanted: boolean;
  /** The manager has seen its own marks on the live object. */
  isConfirmed?: boolean;
}

/** Part of a merge patch. A null removes its field. */
export interface Change {
  spec?: Record<string, unknown>;
  annotations?: Record<string, string | null>;
}

/** The one setting by which a manager is stopped from putting things back. */
export interface Switch {
  isOff(manager: Resource): boolean;
  /** The value to remember for `turnOn`. */
  read(manager: Resource): unknown;
  /** It also asks the controller for an answer, where there is a way to. */
  turnOff(manager: Resource, now: string): Change;
  /** Anyone who can annotate can forge `previous`, so it may only ever set this one field. */
  turnOn(manager: Resource, previous: unknown): Change;
  /** What may still apply something although the switch is off, as a sentence. */
  pending(manager: Resource): string | undefined;
}

/** How one kind of manager treats the objects that it applies. */
export interface ManagerKind {
  deploysHere(manager: Resource): boolean;
  listed(manager: Resource): Listed[];
  /** As it is set now, it undoes changes without being asked to. */
  isActive(manager: Resource): boolean;
  /** While it is active, it makes this object again. */
  heals(object: Resource): boolean;
  /** Deleting it deletes what it applied. A suspension by Teardown does not count against that. */
  cascades(manager: Resource, isSuspendedByUs: boolean): boolean;
  /** What its cascade takes, of all that it manages. `record` is what it lists, by name key. */
  pruned(manager: Resource, managed: Resource[], record: ReadonlyMap<string, Listed>): Resource[];
  /** Its deletion may run hooks, which expect its workloads and accounts to be there. */
  hasDeleteHooks(manager: Resource): boolean;
  switch: Switch;
}
