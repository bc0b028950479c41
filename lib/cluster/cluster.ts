import * as z from 'zod';
import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Person } from '@/lib/model/person';
import type { Ref, TypeRef } from '@/lib/model/ref';
import type { ToolCall } from '@/lib/model/tool-call';
import type { WatchHealth } from './watch-health';

export const clusterIdentitySchema = z.object({
  /** Tells clusters apart even when they have had the same name or address. */
  id: z.string(),
  name: z.string(),
  server: z.string(),
  /** The user that the cluster has authenticated. */
  user: z.string(),
  /** Where a namespaced target is looked for when no namespace is given. */
  defaultNamespace: z.string(),
});

export type ClusterIdentity = z.infer<typeof clusterIdentitySchema>;

export interface Discovery {
  kinds: Kind[];
  /** Groups that are registered but did not answer, so their kinds are not known. */
  failedGroups: { group: string; reason: string }[];
}

export interface KindObserver {
  /** Returns a function that receives a list page by page, so that it is never held whole. `replace` then gets only the rest. */
  beginList?(): (objects: KubeObject[]) => void;
  /** All objects of the kind, first and after every gap in the changes. */
  replace(objects: KubeObject[]): void;
  upsert(object: KubeObject): void;
  remove(object: KubeObject): void;
  /** Changes may be missed from now until the next `replace` or `resume`. */
  fail(error: Error): void;
  /** Every change since the failure has now been reported. */
  resume?(): void;
}

export interface FollowOptions {
  signal: AbortSignal;
  /** A hint that the observer needs no spec or status. */
  metadataOnly?: boolean;
  /** Without it, all namespaces. */
  namespace?: string;
  /** A watch that can hang reports to this, and is probed by it. */
  watchHealth?: WatchHealth;
}

export type Propagation = 'Background' | 'Foreground' | 'Orphan';

/** A JSON merge patch. A `resourceVersion` in its metadata is a precondition. */
export type MergePatch = Record<string, unknown>;

export interface Access {
  verb: string;
  type: TypeRef;
  namespace?: string;
  name?: string;
}

/** What may be listed, as RBAC names it. */
export interface ListRights {
  rules: { apiGroups: string[]; resources: string[] }[];
  /** If not, more may be allowed than the rules show. */
  isComplete: boolean;
}

/** As RBAC names it. `*` stands for every group or resource, and no namespace for all of them. */
export interface Permission {
  verb: string;
  group: string;
  resource: string;
  namespace?: string;
}

/** The last lines of a container's log since a time. */
export interface LogRequest {
  container: string;
  /** Of the container's last run, and not of the present one. */
  previous: boolean;
  since: string;
  lines: number;
  /** What comes after so many bytes is cut off. */
  bytes: number;
  timeoutMs: number;
}

/** Other programs, run against the same cluster and as the same identity. */
export interface Tools {
  has(program: string): boolean;
  /** Rejects with the program's own words if it fails. The signal stops it. */
  run(call: ToolCall, signal: AbortSignal): Promise<void>;
}

/**
 * The only interface to a cluster, real or simulated. A refusal is an ApiError; no answer at all is a Problem.
 * A `uid` in a Ref is a precondition of `patch` and `delete`. Secrets come back without their data.
 */
export interface Cluster {
  /** How kubectl would get here: the context, and the files if --kubeconfig or KUBECONFIG named them. */
  readonly kubeconfig?: { context: string; files?: readonly string[] };
  readonly tools?: Tools;
  identify(): Promise<ClusterIdentity>;
  discover(): Promise<Discovery>;
  /** Lists, then reports changes, and recovers from faults by itself until the signal aborts. */
  follow(kind: Kind, observer: KindObserver, options: FollowOptions): void;
  list(type: TypeRef, namespace?: string): Promise<KubeObject[]>;
  /** Looks up by name alone. Given a resourceVersion, the server may answer from its cache, with that or a later one. */
  get(ref: Ref, notOlderThan?: string): Promise<KubeObject | undefined>;
  /** Raw text, which may hold anything. Absent where no containers run. */
  log?(pod: Ref, request: LogRequest): Promise<string>;
  create(object: KubeObject): Promise<KubeObject>;
  patch(ref: Ref, patch: MergePatch, subresource?: 'status'): Promise<KubeObject>;
  delete(ref: Ref, propagation?: Propagation): Promise<void>;
  /** Asks without trying: Crossplane records a denied DELETE, even a dry run. */
  can(access: Access): Promise<boolean>;
  /** In one namespace, or else in the whole cluster. One answer saves asking for each kind. */
  listRights(namespace?: string): Promise<ListRights>;
  /** Asks about someone else, which takes no right to impersonate them. Absent where there is no RBAC. */
  permits?(person: Person, permission: Permission): Promise<boolean>;
  /** The same cluster, with every request made as this person. It shares our connections, and needs no closing. */
  as(person: Person): Cluster;
  close(): void;
}
