import pLimit from 'p-limit';
import { sleep } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Problem } from '@/lib/model/problem';
import { nameKey, type ExactRef } from '@/lib/model/ref';
import type { ClusterSource } from '@/lib/source/source';
import { underWay } from '../under-way';
import { annotate, annotatedIn, readAnnotation } from './annotations';
import { COMMON_NAMESPACE, listLeases, whoMay } from './leases';
import { digestOf, EXPIRY_MS, type LockRecord, type Sighting } from './record';

export const REQUESTS_AT_ONCE = 16;
const LOOK_MS = 1000;
/** A killed run's Lease that is in nobody's way is cleared away by age. No two clocks are this far apart. */
const FORGOTTEN_MS = 24 * 3_600_000;

interface Reader {
  cluster: Cluster;
  namespace: string;
}

/** What a run wants to lock, and with whose rights. */
export interface Scope {
  source: ClusterSource;
  /** The run's own identity, and then the server's, if that is another. */
  clusters: readonly Cluster[];
  objects: readonly ExactRef[];
  managers: readonly ExactRef[];
}

/** The locks of other runs, and what has been seen of whether their holders are alive. */
export class OtherLocks {
  /** Where two runs that share an object both look, whatever else each may see. */
  readonly namespaces: string[];
  private readonly wanted: Map<string, ExactRef>;
  private readonly firstSeen = new Map<string, { version: string; at: number }>();
  private readonly renewedAt = new Map<string, number>();
  private readonly dead = new Set<string>();
  private readers?: Reader[];

  constructor(readonly scope: Scope) {
    const namespaces = [...scope.objects, ...scope.managers].flatMap(({ namespace }) => namespace ?? []);
    this.namespaces = [...new Set([COMMON_NAMESPACE, ...namespaces])];
    this.wanted = new Map(scope.objects.map((ref) => [digestOf(ref.uid), ref]));
  }

  /** An object of ours that this lock holds too, and that is still there. */
  sharedWith({ objects }: LockRecord): ExactRef | undefined {
    return objects
      .flatMap((digest) => this.wanted.get(digest) ?? [])
      .find(({ uid }) => this.scope.source.graph.get(uid));
  }

  isDead({ holder }: LockRecord): boolean {
    return this.dead.has(holder);
  }

  markDead({ holder }: LockRecord): void {
    this.dead.add(holder);
  }

  /** Every lock in sight but that of this holder. */
  async look(except?: string): Promise<Sighting[]> {
    const { graph, cluster, clock } = this.scope.source;
    const askedAt = clock.now();
    const [leases, annotations] = await Promise.all([
      pLimit(REQUESTS_AT_ONCE).map(await this.whoReads(), (one) => listLeases(one.cluster, one.namespace)),
      Promise.all(annotatedIn(graph).map(({ ref }) => readAnnotation(cluster, graph, ref))),
    ]);
    const sightings = [...leases, ...annotations].flat().filter(({ record }) => record.holder !== except);
    for (const sighting of sightings) this.note(sighting, askedAt);
    return sightings;
  }

  /** The first lock that holds an object of ours, unless its holder is known to be dead. */
  inTheWay(sightings: readonly Sighting[]): LockRecord | undefined {
    return sightings.find(({ record }) => !this.isDead(record) && this.sharedWith(record))?.record;
  }

  /** Watches the locks that match until each has been renewed, removed or has run out. Gives those that were renewed. */
  async alive(matches: (record: LockRecord) => boolean, signal?: AbortSignal): Promise<LockRecord[]> {
    const { clock } = this.scope.source;
    const since = clock.now();
    for (;;) {
      const records = (await this.look()).map(({ record }) => record);
      const open = records.filter((record) => matches(record) && !this.isDead(record));
      if (open.every(({ holder }) => (this.renewedAt.get(holder) ?? -Infinity) >= since)) return open;
      await sleep(clock, LOOK_MS, signal);
      signal?.throwIfAborted();
    }
  }

  /** Removes the locks of the dead, which is also how one that comes back learns that it has been replaced. */
  async removeDead(sightings: readonly Sighting[]): Promise<void> {
    const now = this.scope.source.clock.now();
    const isDead = ({ record, renewTime = '' }: Sighting): boolean =>
      this.isDead(record) || now - Date.parse(renewTime) > FORGOTTEN_MS;
    if (!sightings.some(isDead)) return;
    for (const cluster of this.scope.clusters) {
      // They may have had Leases in namespaces that have nothing of ours.
      const all = [...sightings, ...(await listLeases(cluster))].filter(isDead);
      const unique = new Map(all.map((sighting) => [nameKey(sighting.ref), sighting]));
      await pLimit(REQUESTS_AT_ONCE).map(unique.values(), async ({ record, ref, resourceVersion }) => {
        const removal = record.on ? annotate(cluster, ref, resourceVersion, null) : cluster.delete(ref);
        // One that stays only makes a later run wait for it too.
        await removal.catch(() => undefined);
      });
    }
  }

  refusalBy(record: LockRecord): Problem {
    const hint = 'Wait for it to end, or stop it where it was started. Then try again.';
    return underWay(this.sharedWith(record), record, hint);
  }

  private note({ record: { holder }, ref, version }: Sighting, askedAt: number): void {
    const now = this.scope.source.clock.now();
    const key = `${holder}/${nameKey(ref)}`;
    const first = this.firstSeen.get(key);
    if (first?.version === version) {
      if (askedAt - first.at >= EXPIRY_MS) this.dead.add(holder);
      return;
    }
    this.firstSeen.set(key, { version, at: now });
    if (!first) return;
    this.renewedAt.set(holder, now);
    this.dead.delete(holder);
  }

  private async whoReads(): Promise<Reader[]> {
    const readerOf = async (namespace: string): Promise<Reader[]> => {
      const [cluster] = await whoMay(this.scope.clusters, ['list'], namespace);
      return cluster ? [{ cluster, namespace }] : [];
    };
    return (this.readers ??= (await pLimit(REQUESTS_AT_ONCE).map(this.namespaces, readerOf)).flat());
  }
}
