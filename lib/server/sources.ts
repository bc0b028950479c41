import { realClock, type Clock } from '@/lib/cluster/clock';
import { Problem } from '@/lib/model/problem';
import type { Run } from '@/lib/run/run';
import type { Replicas } from '@/lib/run/store';
import { MemorySnapshotStore } from '@/lib/snapshot/memory-store';
import type { SnapshotStore } from '@/lib/snapshot/store';
import { Contexts, type Kubeconfig } from './contexts';
import type { OpenSource } from './opened';
import { StoredSnapshots } from './stored-snapshots';

/** Starts the id of every file that is opened from a page. */
export const UPLOAD_PREFIX = 'upload-';

interface Options {
  snapshots?: SnapshotStore;
  /** Without it, no other context is offered. */
  kubeconfig?: Kubeconfig;
  replicas?: Replicas;
  clock?: Clock;
}

/** The sources that this server offers. `?source=` picks one, and the first is the default. */
export class Sources {
  readonly snapshots: StoredSnapshots;
  readonly contexts?: Contexts;
  /** The first, and uploads. They have nowhere to be opened from again. */
  private readonly held = new Map<string, OpenSource>();
  private readonly hasReplicas: boolean;

  constructor(
    private readonly first: OpenSource,
    { snapshots = new MemorySnapshotStore(), kubeconfig, replicas, clock = realClock }: Options = {},
  ) {
    this.held.set(first.id, first);
    this.hasReplicas = replicas !== undefined;
    this.snapshots = new StoredSnapshots(snapshots, clock, replicas);
    this.contexts = kubeconfig && new Contexts(kubeconfig, clock);
  }

  /** For a request, which may name a source that nobody has opened yet. */
  async open(id?: string | null, request?: Request): Promise<OpenSource> {
    if (!id || this.held.has(id)) return this.get(id);
    if (this.snapshots.isOwnId(id)) return this.snapshots.open(id);
    return this.contexts?.has(id) ? this.contexts.open(id, request) : this.get(id);
  }

  get(id?: string | null): OpenSource {
    const found = this.held.get(id || this.first.id);
    if (found) return found;
    if (id?.startsWith(UPLOAD_PREFIX)) {
      const hint = this.hasReplicas
        ? 'A file is kept only in the memory of the replica that received it. If this happens as soon as you open one, the proxy needs session affinity.'
        : 'Files are kept only in memory, until the server stops or newer ones need the room. Open it again.';
      throw new Problem('not-found', 'This file is no longer open.', hint);
    }
    throw new Problem(
      'not-found',
      `There is no source named "${id ?? ''}".`,
      'Leave out ?source= to use the default one.',
    );
  }

  /** The first source, then the uploads, oldest first. */
  list(): OpenSource[] {
    return [...this.held.values()];
  }

  /** Adds a source, or replaces and closes the one with its id. */
  async put(opened: OpenSource): Promise<void> {
    const earlier = this.held.get(opened.id);
    this.held.set(opened.id, opened);
    await earlier?.close();
  }

  async remove(id: string): Promise<void> {
    const opened = this.held.get(id);
    this.held.delete(id);
    await opened?.close();
  }

  /** Stops the runs on every source, so that they can be resumed. */
  async interrupt(): Promise<Run[]> {
    const open = [...this.list(), ...(this.contexts?.connected.all() ?? [])];
    return (await Promise.all(open.map(({ teardowns }) => teardowns.interrupt()))).flat();
  }

  async close(): Promise<void> {
    await Promise.all([
      ...this.list().map((opened) => opened.close()),
      this.contexts?.connected.close(),
      this.snapshots.opened.close(),
    ]);
  }
}
