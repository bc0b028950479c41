import type { Ref } from './ref';

/** One entry of a manager's own record of what it has applied. */
export interface Listed {
  ref: Ref;
  /** False for a hook, and for what has left the source and is only waiting to be pruned. */
  isWanted: boolean;
  /** The manager has seen its own marks on the live object. */
  isConfirmed?: boolean;
}

/** A release, by the namespace that its records are in. */
export interface ReleaseName {
  name: string;
  namespace: string;
}

/** Part of a merge patch. A null removes its field. */
export interface Change {
  spec?: Record<string, unknown>;
  annotations?: Record<string, string | null>;
}

/** The one setting by which a manager is stopped from putting things back. */
export interface Switch<Subject> {
  isOff(manager: Subject): boolean;
  /** Switching it raises the generation by one, which shows whether anyone has switched it since. */
  raisesGeneration?: boolean;
  /** The value to remember for `turnOn`. */
  read(manager: Subject): unknown;
  /** It also asks the controller for an answer, where there is a way to. */
  turnOff(manager: Subject, now: string): Change;
  /** Anyone who can annotate can forge `previous`, so it may only ever set this one field. */
  turnOn(manager: Subject, previous: unknown): Change;
  /** What may still apply something although the switch is off, as a sentence. */
  pending(manager: Subject): string | undefined;
}

export interface PruningContext<Subject> {
  /** What the manager lists, by name key. */
  record: ReadonlyMap<string, Listed>;
  /** Its project or its account, or `gone` if that is known not to exist. */
  runsUnder?: Subject | 'gone';
}

/** How one kind of manager treats the objects that it applies. */
export interface ManagerKind<Subject> {
  deploysHere(manager: Subject): boolean;
  listed(manager: Subject): Listed[];
  /** As it is set now, it undoes changes without being asked to. */
  isActive(manager: Subject): boolean;
  /** It has begun to apply its source, and goes on even if it is suspended or deleted. */
  isSyncing?(manager: Subject): boolean;
  /** While it is active, it makes this object again. */
  heals(object: Subject): boolean;
  /** Deleting it deletes what it applied. A suspension by Teardown does not count against that. */
  cascades(manager: Subject, isSuspendedByUs: boolean): boolean;
  /** What its cascade takes, of all that it manages. */
  pruned(manager: Subject, managed: Subject[], context: PruningContext<Subject>): Subject[];
  /** Its cascade may take this object although something else has since marked it as its own. */
  mayTakeFromOther?(manager: Subject, object: Subject): boolean;
  /** Its deletion may run hooks, which expect its workloads and accounts to be there. */
  hasDeleteHooks(manager: Subject): boolean;
  /** Its deletion creates this object as a hook, and then prunes it. */
  isDeleteHook?(object: Subject): boolean;
  switch: Switch<Subject>;
  /** It keeps this release installed, though no edge leads to the release's records. */
  installs?(manager: Subject, release: ReleaseName): boolean;
  /** It owns what it makes, as a parent does, so a suspension does not stop it from making that again. */
  isOwner?: boolean;
  /** It prunes whether or not it is suspended, even the controller that does the pruning. */
  prunesRegardless?: boolean;
  /** By its own setting, whoever set that. */
  isSuspended?(manager: Subject): boolean;
  /** It deletes what it applied with the policy Orphan. */
  orphansWhatItPrunes?(manager: Subject): boolean;
  /** The setting of its own by which it marks one of its objects to be kept, as it is written. */
  keepMarkFor?(manager: Subject, object: Subject): string | undefined;
  /** It deletes the highest wave first. */
  waveOf?(object: Subject): number;
  /** The other managers that it is applied after. */
  dependencies?(manager: Subject): Ref[];
  /** If it prunes this object but cannot finish without it, a sentence on what to do. */
  adviceOnPruning?(object: Subject): string | undefined;
}
