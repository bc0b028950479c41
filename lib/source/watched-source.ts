import type { Clock } from '@/lib/cluster/clock';
import type { Cluster, ClusterIdentity, Discovery } from '@/lib/cluster/cluster';
import { WatchHealth } from '@/lib/cluster/watch-health';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { Ecosystems } from '@/lib/model/ecosystems';
import { groupOf, typeKey } from '@/lib/model/ref';
import { heldIn } from './follow-kind';
import { FollowedKind } from './followed-kind';
import { initialDiscovery, type InitialDiscovery } from './initial-discovery';
import { isKindRemoved } from './kind-removed';
import { Rediscovery } from './rediscovery';
import { EVERYWHERE, Rights } from './rights';
import { RightsReview } from './rights-review';
import { Schemas } from './schemas';
import type { ClusterSource } from './source';
import { isWorthFollowing } from './what-to-read';

/** A kind that hangs, say on a dead webhook, must not hold up the rest for long. */
const LONGEST_STALL_MS = 15_000;
const LONGEST_SILENCE_MS = 30_000;
const DEFINING_TYPES = ['CustomResourceDefinition.apiextensions.k8s.io', 'APIService.apiregistration.k8s.io'];

export interface WatchOptions {
  /** By default, the shipped ones. */
  ecosystems?: Ecosystems;
  /** Where to read, besides the context's namespace, a kind that may not be listed in the whole cluster. */
  namespace?: string;
  /** How long the first sync waits after the last progress. */
  longestStallMs?: number;
  /** Nothing is deleted while a watch has been idle for longer than this without answering a probe. */
  longestSilenceMs?: number;
}

/** A graph that follows every listable kind of a cluster, as kinds and rights come and go. */
export class WatchedSource implements ClusterSource {
  readonly identity: ClusterIdentity;
  readonly graph: Graph;
  readonly watchHealth: WatchHealth;
  readonly synced: Promise<void>;
  isSynced = false;
  private readonly listeners = new Set<() => void>();
  private readonly followed = new Map<string, FollowedKind>();
  private readonly loading = new Set<FollowedKind>();
  private readonly rights: Rights;
  private readonly review: RightsReview;
  private readonly rediscovery: Rediscovery;
  private readonly schemas: Schemas;
  private rightsVersion = 0;
  private markSynced: () => void = () => undefined;
  private cancelStallTimer?: () => void;

  /** Rejects if the cluster does not answer. Resolves before the first sync, so that progress can be shown. */
  static async open(cluster: Cluster, clock: Clock, options: WatchOptions = {}): Promise<WatchedSource> {
    return new WatchedSource(cluster, clock, options, await initialDiscovery(cluster));
  }

  private constructor(
    readonly cluster: Cluster,
    readonly clock: Clock,
    private readonly options: WatchOptions,
    { identity, discovery, rules }: InitialDiscovery,
  ) {
    const { user, defaultNamespace } = identity;
    this.identity = identity;
    this.graph = new Graph(options.ecosystems ?? SHIPPED);
    this.watchHealth = new WatchHealth(clock, options.longestSilenceMs ?? LONGEST_SILENCE_MS);
    this.synced = new Promise((resolve) => (this.markSynced = resolve));
    this.rights = new Rights(user, [...new Set([options.namespace || defaultNamespace, defaultNamespace])]);
    this.rights.noteRules(EVERYWHERE, rules);
    this.review = new RightsReview(this, this.rights, () => this.readWhereAllowed());
    this.schemas = new Schemas(this, () => {
      this.checkSync();
      this.notify();
    });
    this.rediscovery = new Rediscovery(this, {
      onDiscovery: (latest) => this.adopt(latest),
      isInDoubt: () => [...this.followed.values()].some(({ unlistedSince }) => unlistedSince !== undefined),
    });
    this.adopt(discovery);
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.cancelStallTimer?.();
    for (const part of [this.rediscovery, this.review, this.schemas, ...this.followed.values()]) part.stop();
    this.cluster.close();
  }

  private adopt({ kinds, failedGroups }: Discovery): void {
    const served = new Map(kinds.filter(isWorthFollowing).map((kind) => [typeKey(kind), kind]));
    for (const [type, followed] of this.followed) {
      const now = served.get(type);
      // A group that does not answer still exists.
      const isListed =
        now !== undefined || failedGroups.some(({ group }) => group === groupOf(followed.kind));
      followed.unlistedSince = isListed ? undefined : (followed.unlistedSince ?? this.clock.now());
      if (now && now.apiVersion !== followed.kind.apiVersion) followed.readAs(now);
      else this.forgetIfGone(followed);
    }
    this.graph.catalog.setFailedGroups(failedGroups);
    const following = {
      cluster: this.cluster,
      graph: this.graph,
      watchHealth: this.watchHealth,
      rights: this.rights,
      isSynced: () => this.isSynced,
      onProgress: (followed: FollowedKind) => this.onProgress(followed),
      onState: (followed: FollowedKind) => this.onState(followed),
    };
    for (const [type, kind] of served) {
      if (!this.followed.has(type)) this.followed.set(type, new FollowedKind(kind, following));
    }
    this.readWhereAllowed();
  }

  private readWhereAllowed(): void {
    this.rightsVersion = this.rights.version;
    this.rights.choose([...this.followed.values()].map(({ kind }) => kind));
    for (const followed of this.followed.values()) {
      followed.readWhereAllowed();
      this.track(followed);
    }
    this.checkSync();
    this.notify();
  }

  private track(followed: FollowedKind): void {
    if (followed.isLoading) this.loading.add(followed);
    else this.loading.delete(followed);
    if (!followed.isFollowedEverywhere) this.review.lookFurtherFor(followed.kind);
  }

  private forgetIfGone(followed: FollowedKind): void {
    const { graph, clock } = this;
    const { kind } = followed;
    if (!isKindRemoved(followed, graph, clock.now())) return;
    followed.stop();
    this.followed.delete(typeKey(kind));
    this.loading.delete(followed);
    for (const { ref } of heldIn(graph, kind, EVERYWHERE)) graph.remove(ref.uid);
    graph.catalog.delete(kind);
  }

  private onState(followed: FollowedKind): void {
    const wasLoading = this.loading.has(followed);
    this.track(followed);
    if (this.rightsVersion !== this.rights.version) this.readWhereAllowed();
    this.onProgress(followed, wasLoading);
  }

  private onProgress(followed: FollowedKind, isFirstList = this.loading.has(followed)): void {
    const type = typeKey(followed.kind);
    this.forgetIfGone(followed);
    this.schemas.noteChange(followed.kind);
    if (type === 'Namespace') this.review.askAboutNewNamespaces();
    if (isFirstList) this.checkSync();
    else if (DEFINING_TYPES.includes(type)) this.rediscovery.soon();
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }

  private checkSync(): void {
    if (this.isSynced) return;
    this.cancelStallTimer?.();
    const { longestStallMs = LONGEST_STALL_MS } = this.options;
    if (this.loading.size === 0 && !this.review.isAsking && !this.schemas.isReading) this.finishSync();
    else this.cancelStallTimer = this.clock.after(longestStallMs, () => this.finishSync());
  }

  private finishSync(): void {
    for (const followed of this.loading) followed.stopWaiting();
    this.loading.clear();
    this.isSynced = true;
    this.markSynced();
    this.notify();
    // A CRD made between discovery and the list of CRDs would otherwise go unnoticed.
    this.rediscovery.soon();
  }
}
