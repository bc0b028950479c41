import type { ManagerKind } from './manager-kind';
import type { Ref, TypeRef } from './ref';

/**
 * What the ecosystems say of one object, in terms that hold for any of them. It is worked out once, as the object is
 * read, and is all that the rest of Teardown knows of their labels, annotations and fields.
 */
export interface Traits<Subject> {
  /** Somebody has paused it, so its controller will not finish deleting it. */
  paused?: Pause;
  /** How a run pauses it. */
  pauseSwitch?: PauseSwitch;
  external?: ExternalResource;
  /** Of a Namespace: the keep switches that it turns on for the objects in it. */
  keepSwitches?: string[];
  /** Of a workload that was started for some namespaces only. It is `unknown` if their names could not be read. */
  watchedNamespaces?: string[] | 'unknown';
  /** What it stands for holds data, which no manifest can bring back. */
  holdsData?: boolean;
  /** How much what it stands for can hold. */
  sizeBytes?: number;
  /** What its controller says is wrong, in its own words. */
  error?: string;
  /** The mark by which somebody asked that it not be deleted, as it is written. */
  keepMark?: string;
  guard?: Guard;
  /** The label that it has for as long as any guard protects it. */
  guardedLabel?: string;
  /** The record of a DELETE that a guard refused. */
  refusedDelete?: { annotation: string; policy: string };
  /** Its dependents are meant to outlive it. */
  orphansDependents?: boolean;
  /** As it goes, it deletes what it made in the foreground. */
  deletesInForeground?: boolean;
  /** The namespace of the claim that it was made for. */
  claimNamespace?: string;
  /** The Secret that it writes. */
  writes?: Ref;
  /** The release that installed it, which is the same for all that came with it. */
  release?: string;
  /** It is where a tool stores one revision of that release. */
  record?: ReleaseRecord;
  /** A tool made it to run at some point in the life of a release, of which it is no part. */
  isHook?: boolean;
  /** How it treats what it applies from a source. */
  manager?: ManagerKind<Subject>;
  /** The patches that remedies may offer. Each gives nothing if there is nothing left to do. */
  repairs?: Partial<Record<Repair, (subject: Subject) => Undoable | undefined>>;
}

export interface ReleaseRecord {
  /** As people call it. */
  tool: string;
  /** Of the release, which is in the record's namespace. */
  name: string;
  revision: number;
  /** In the tool's own word. */
  status: string;
  /** Only its history is left. */
  isUninstalled: boolean;
  /** An install, upgrade or rollback has begun, and has not recorded its end. */
  isPending: boolean;
}

export interface Pause {
  /** Completes a sentence that starts with the object. */
  note: string;
  /** Completes "Find out why, then ...". */
  toLift: string;
}

export interface PauseSwitch {
  /** It is paused while this is `true`. */
  annotation: string;
  /** Its controller has seen the pause, so no reconcile is under way. */
  isAcknowledged: boolean;
  /** A sentence for when that does not come. */
  whySilent: string;
}

/** What an object stands for outside the cluster. */
export interface ExternalResource {
  /** Its name or ID there, if the object says. */
  id?: string;
  /** What it is, such as `load balancer`. Objects that give the same type and ID stand for one thing. */
  type?: string;
  /** What deleting the object does to it. */
  fate: 'destroyed' | 'kept';
  /** It is kept although its provider connects and goes through the steps of a delete. */
  isKeptByProvider?: boolean;
  /** It is kept all the same if its Namespace has one of these among its `keepSwitches`. */
  keptByNamespace?: { name: string; unlessSingleNamespace?: boolean }[];
  /** A switch asks to keep it, which its controller may ignore. Completes "It is kept only if ...". */
  keptOnlyIf?: string;
  /** Patterns of the kinds whose resources, by referring to it, have the cloud refuse the delete. */
  heldBy?: string[];
  /** The switch that is on, and that has the cloud refuse the delete. */
  protection?: {
    field: string;
    /** Completes a sentence that starts with the object, if the switch is not a deletion protection. */
    note?: string;
    toLift: string;
  };
  /** Whether the cloud copies its data before it deletes it. Absent if the object does not say. */
  finalSnapshot?: boolean;
  /** The finalizer that stays until it has been deleted. */
  finalizer?: string;
  /** The cloud has accepted the delete, and the controller reports no error. */
  isDeleting?: boolean;
  /** Its controller learns of the end only by asking again, which any change to the object makes it do. */
  isPolled?: boolean;
  /** Its controller cannot finish deleting it before this time, in milliseconds since the epoch. */
  deletableAt?: number;
}

/** An object that has the API server refuse the DELETE of another, as a Usage does. */
export interface Guard {
  /** What it protects, and for whom. Each is absent until its selector has matched. */
  of?: Ref;
  by?: Ref;
  /** How it picks what it protects, if not by name. */
  selector?: { type: TypeRef; matchLabels?: Record<string, string> };
  /** It has no user, and stays until a person removes it. */
  isProtection: boolean;
  reason?: string;
  /** Its controller removes it once nothing uses what it protects, so a run only has to wait. */
  goesByItself?: boolean;
  /** As it goes, it sends again a delete that it refused. */
  replays?: boolean;
  /** It cannot finish deleting while its user exists. */
  waitsForUser: boolean;
  finalizer: string;
}

export const REPAIRS = ['unpause', 'restore-policies', 'clear-pending-create', 'orphan'] as const;
export type Repair = (typeof REPAIRS)[number];

/** A JSON merge patch, and the patch that would put back what it replaces. */
export interface Undoable {
  patch: Record<string, unknown>;
  replaced: Record<string, unknown>;
}
