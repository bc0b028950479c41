import { isApiError } from '@/lib/cluster/api-error';
import type {
  Cluster,
  ClusterIdentity,
  Discovery,
  FollowOptions,
  KindObserver,
  MergePatch,
  Propagation,
} from '@/lib/cluster/cluster';
import type { Kind } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import type { Ref, TypeRef } from '@/lib/model/ref';
import { SimulatedHelm } from '../helm';
import type { ApiServer } from './api-server';
import type { BatchedChanges } from './batched-changes';

/** A request that could change the cluster, and its answer. */
export interface LoggedRequest {
  actor: string;
  verb: 'create' | 'patch' | 'delete';
  /** As it was sent, so a `uid` here was a precondition. */
  ref: Ref;
  propagation?: Propagation;
  patch?: MergePatch;
  at: number;
  code: number;
  /** The server's words, if it refused. */
  message?: string;
}

type Sent = Pick<LoggedRequest, 'verb' | 'ref' | 'propagation' | 'patch'>;

export interface ConnectionOptions {
  actor: string;
  /** The cluster's ID and name. */
  name: string;
  log?: (request: LoggedRequest) => void;
  /** Without it, a watch reports every change at once. */
  batch?: BatchedChanges;
}

/** One actor's connection to an in-memory API server. Closing it leaves the server and other actors running. */
export class MemoryCluster implements Cluster {
  readonly tools: SimulatedHelm = new SimulatedHelm(this);
  private isClosed = false;

  constructor(
    private readonly server: ApiServer,
    private readonly options: ConnectionOptions,
  ) {}

  identify(): Promise<ClusterIdentity> {
    const { name, actor: user } = this.options;
    return this.ask(() => ({ id: name, name, server: 'in memory', user, defaultNamespace: 'default' }));
  }

  discover(): Promise<Discovery> {
    return this.ask(() => ({ kinds: this.server.store.kinds(), failedGroups: [] }));
  }

  follow(kind: Kind, observer: KindObserver, { signal }: FollowOptions): void {
    const isActive = (): boolean => !this.isClosed && !signal.aborted;
    this.server.store.watch(kind, {
      observer: this.options.batch?.for(observer, isActive) ?? observer,
      isActive,
    });
  }

  list(type: TypeRef, namespace?: string): Promise<KubeObject[]> {
    return this.ask(() => this.server.list(type, namespace));
  }

  get(ref: Ref): Promise<KubeObject | undefined> {
    return this.ask(() => this.server.get(ref));
  }

  create(object: KubeObject): Promise<KubeObject> {
    return this.send({ verb: 'create', ref: refOf(object) }, () => this.server.create(object));
  }

  patch(ref: Ref, patch: MergePatch, subresource?: 'status'): Promise<KubeObject> {
    return this.send({ verb: 'patch', ref, patch }, () => this.server.patch(ref, patch, subresource));
  }

  delete(ref: Ref, propagation?: Propagation): Promise<void> {
    return this.send({ verb: 'delete', ref, propagation }, () => this.server.delete(ref, propagation));
  }

  /** It has no users, so everyone is the same. */
  as(): Cluster {
    return this;
  }

  /** It has no roles to tell of, so a reader just tries. */
  listRights(): Promise<{ rules: []; isComplete: boolean }> {
    return this.ask(() => ({ rules: [], isComplete: false }));
  }

  /** There is no access control. */
  can(): Promise<boolean> {
    return this.ask(() => true);
  }

  close(): void {
    this.isClosed = true;
  }

  private ask<Answer>(answer: () => Answer | Promise<Answer>): Promise<Answer> {
    return new Promise((resolve) => {
      if (this.isClosed)
        throw new Problem('unreachable', `The connection to "${this.options.name}" is closed.`);
      resolve(answer());
    });
  }

  private async send<Answer>(sent: Sent, answer: () => Answer | Promise<Answer>): Promise<Answer> {
    const { verb, ref, propagation, patch } = sent;
    const { actor, log } = this.options;
    const at = this.server.clock.now();
    const note = (code: number, message?: string): void =>
      log?.({ actor, verb, ref, propagation, patch, at, code, message });
    try {
      const result = await this.ask(answer);
      note(verb === 'create' ? 201 : 200);
      return result;
    } catch (error) {
      if (isApiError(error)) note(error.status, error.message);
      throw error;
    }
  }
}
