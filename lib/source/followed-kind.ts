import type { Cluster } from '@/lib/cluster/cluster';
import type { WatchHealth } from '@/lib/cluster/watch-health';
import { hasBeenRead, type KindEntry } from '@/lib/graph/catalog';
import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import { followKind, heldIn, type Reading } from './follow-kind';
import { EVERYWHERE, type Rights } from './rights';

/** A server that has just started answers 403 for a moment, so the first one does not prove that a permission is gone. */
const REFUSALS_TO_GIVE_UP = 4;
const FAILURES_TO_BE_UNSERVED = 3;

interface Following {
  cluster: Cluster;
  graph: Graph;
  watchHealth: WatchHealth;
  rights: Rights;
  isSynced: () => boolean;
  onProgress: (followed: FollowedKind) => void;
  onState: (followed: FollowedKind) => void;
}

/** One kind, read in the whole cluster or else in each namespace that allows it. It keeps the catalog's entry. */
export class FollowedKind {
  /** Since when discovery has left it out. */
  unlistedSince?: number;
  private readonly readings = new Map<string, Reading>();

  constructor(
    public kind: Kind,
    private readonly following: Following,
  ) {}

  get isLoading(): boolean {
    return [...this.readings.values()].some(({ state }) => state === 'loading');
  }

  get isNotFound(): boolean {
    return [...this.readings.values()].some(({ refusal }) => refusal?.status === 404);
  }

  get isFollowedEverywhere(): boolean {
    return this.readings.has(EVERYWHERE);
  }

  /** Only a 403 stops a watch: the rules may be out of date, and a watch keeps working after its permission is revoked. */
  readWhereAllowed(): void {
    if (!this.isFollowedEverywhere) {
      const places = this.following.rights.placesFor(this.kind);
      for (const place of places) if (!this.readings.has(place)) this.read(place, false);
    }
    this.following.graph.catalog.put(this.entry());
  }

  /** For when the server comes to prefer another version. */
  readAs(kind: Kind): void {
    this.kind = kind;
    this.stop();
    for (const [place, { state }] of this.readings) this.read(place, hasBeenRead(state));
  }

  /** It goes on loading, but no longer holds anything up. */
  stopWaiting(): void {
    for (const reading of this.readings.values()) {
      if (reading.state === 'loading')
        Object.assign(reading, { state: 'unread', reason: 'it did not answer in time' });
    }
    this.readWhereAllowed();
  }

  stop(): void {
    for (const reading of this.readings.values()) reading.stop();
  }

  private read(place: string, wasRead: boolean): void {
    const { cluster, graph, watchHealth, onProgress } = this.following;
    const reading = followKind(cluster, graph, this.kind, {
      place,
      wasRead,
      watchHealth,
      onProgress: () => onProgress(this),
      onState: (changed) => this.onState(place, changed),
    });
    this.readings.set(place, reading);
  }

  private onState(place: string, { state, reason = '', refusal }: Reading): void {
    const { graph, rights } = this.following;
    if (state === 'read') {
      if (place === EVERYWHERE) this.drop([...this.readings.keys()].filter((other) => other !== place));
      rights.noteRead(this.kind, place);
    } else if (refusal?.status === 403 && (state === 'unread' || refusal.times >= REFUSALS_TO_GIVE_UP)) {
      this.drop([place]);
      rights.noteRefused(this.kind, place, reason);
      // The catalog stops covering the place in the same step, so these become unknown and not gone.
      if (state === 'stale') for (const { ref } of heldIn(graph, this.kind, place)) graph.remove(ref.uid);
    }
    this.readWhereAllowed();
    this.following.onState(this);
  }

  private drop(places: readonly string[]): void {
    for (const place of places) {
      this.readings.get(place)?.stop();
      this.readings.delete(place);
    }
  }

  private entry(): KindEntry {
    const { kind, readings } = this;
    const { graph, rights, isSynced } = this.following;
    const places = [...readings].filter(([, { state }]) => hasBeenRead(state)).map(([place]) => place);
    if (places.length === 0) {
      const earlier = graph.catalog.entryOf(kind);
      // An unread kind stays unread while it is retried.
      const isRetry = isSynced() && earlier?.state === 'unread';
      if (this.isLoading) return isRetry ? { ...earlier, kind } : { kind, state: 'loading' };
      const [failed] = readings.values();
      return { kind, state: 'unread', reason: failed?.reason ?? rights.whyNot(kind) };
    }
    const namespaces = places.includes(EVERYWHERE) ? undefined : places.sort();
    const stale = [...readings.values()].filter(({ state }) => state === 'stale');
    if (stale.length === 0) return { kind, state: 'read', namespaces };
    return {
      kind,
      state: 'stale',
      namespaces,
      reason: stale[0]?.reason,
      isUnserved: stale.every(isUnserved),
    };
  }
}

function isUnserved({ refusal }: Reading): boolean {
  if (!refusal || refusal.status === 429) return false;
  return refusal.status === 403 || refusal.status === 404 || refusal.times >= FAILURES_TO_BE_UNSERVED;
}
