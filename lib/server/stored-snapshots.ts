import type { Clock } from '@/lib/cluster/clock';
import { Problem } from '@/lib/model/problem';
import type { Replicas } from '@/lib/run/store';
import { formatSnapshot, parseSnapshot } from '@/lib/snapshot/file';
import { summaryOf, summarySchema, type Snapshot } from '@/lib/snapshot/snapshot';
import type { SnapshotStore } from '@/lib/snapshot/store';
import type { ListedSnapshot } from './api-types';
import { OnDemand } from './on-demand';
import { openSnapshot } from './open-saved';
import type { OpenSource } from './opened';
import { storeForSnapshot } from './snapshot-plans';

const PREFIX = 'snapshot-';
/** Each open one is a whole graph in memory. */
export const MOST_OPEN = 8;
/** Another server may share the store, and remove a snapshot that is open here. */
export const RECHECK_MS = 60_000;

/** The snapshots that were taken here, by their source ids. Each is read from the store when it is opened. */
export class StoredSnapshots {
  readonly opened: OnDemand;
  private checkedAt: number;

  constructor(
    private readonly store: SnapshotStore,
    private readonly clock: Clock,
    private readonly replicas?: Replicas,
  ) {
    this.opened = new OnDemand(clock);
    this.checkedAt = clock.now();
  }

  isOwnId(id: string): boolean {
    return id.startsWith(PREFIX);
  }

  async add(snapshot: Snapshot): Promise<ListedSnapshot> {
    const key = crypto.randomUUID();
    const summary = summaryOf(snapshot);
    await this.store.put(key, { summary, content: formatSnapshot(snapshot) });
    return { id: PREFIX + key, ...summary };
  }

  /** The newest first. */
  async list(): Promise<ListedSnapshot[]> {
    return (await this.store.list())
      .flatMap(({ id, summary }) => {
        const { data } = summarySchema.safeParse(summary);
        return data ? [{ id: PREFIX + id, ...data }] : [];
      })
      .sort((a, b) => b.takenAt.localeCompare(a.takenAt));
  }

  async open(id: string): Promise<OpenSource> {
    await this.releaseRemoved();
    const opened = await this.opened.open(id, () => this.load(id));
    await this.releaseAll(this.opened.all().slice(0, -MOST_OPEN));
    return opened;
  }

  async remove(id: string): Promise<void> {
    const key = id.slice(PREFIX.length);
    if (!this.isOwnId(id) || (await this.store.read(key)) === undefined) throw noSuchSnapshot(id);
    await this.store.remove(key);
    await this.opened.release(id);
  }

  private async load(id: string): Promise<OpenSource> {
    const content = await this.store.read(id.slice(PREFIX.length));
    if (content === undefined) throw noSuchSnapshot(id);
    const snapshot = parseSnapshot(content, id);
    const plans = this.replicas && storeForSnapshot(id, snapshot.cluster.id, this.replicas);
    return openSnapshot(id, snapshot, 'taken', plans);
  }

  private async releaseRemoved(): Promise<void> {
    if (this.clock.now() - this.checkedAt < RECHECK_MS) return;
    this.checkedAt = this.clock.now();
    const open = this.opened.all();
    const stored = new Set((await this.store.list()).map(({ id }) => PREFIX + id));
    await this.releaseAll(open.filter(({ id }) => !stored.has(id)));
  }

  private async releaseAll(sources: OpenSource[]): Promise<void> {
    await Promise.all(sources.map(({ id }) => this.opened.release(id)));
  }
}

export function noSuchSnapshot(id: string): Problem {
  return new Problem(
    'not-found',
    `There is no snapshot "${id}" here.`,
    'It may have been removed, or taken on another Teardown. Ask for its file.',
  );
}
