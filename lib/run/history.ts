import pLimit from 'p-limit';
import { isProblem, Problem } from '@/lib/model/problem';
import type { RunEntry, RunEvent } from './events';
import { applyEvents, isOpen, type Run } from './run';
import type { RunStore } from './store';

const READS_AT_ONCE = 8;

/** What a journal lacks if its process was killed. Readers add it, and the next writer stores it. */
export const CRASH: RunEntry = {
  type: 'status',
  status: 'interrupted',
  message: 'The process that was executing this run has ended.',
};

/** The stored runs of one cluster, whichever process executed them. */
export class History {
  /** Runs that can change no more, and those of other clusters, are read once. */
  private readonly closed = new Map<string, Run>();
  /** A stream asks again whenever its reader has caught up, so these are shared until they are collected. */
  private readonly closedEvents = new Map<string, WeakRef<readonly RunEvent[]>>();
  private listed?: Promise<Run[]>;

  constructor(
    private readonly store: RunStore,
    private readonly clusterId: string,
    /** Hears of each run that has lost its executor, and gives the ending to show, if it is not about to go on. */
    private readonly onAbandoned: (id: string, events: readonly RunEvent[]) => RunEntry | undefined = () =>
      CRASH,
  ) {
    store.replicas?.onJournalChange(() => this.forgetList());
    store.replicas?.onWriterChange(() => this.forgetList());
  }

  async eventsOf(id: string): Promise<readonly RunEvent[]> {
    const events = this.closedEvents.get(id)?.deref() ?? (await this.readEvents(id));
    if (!isOpen(statusAfter(events))) this.closedEvents.set(id, new WeakRef(events));
    return events;
  }

  private async readEvents(id: string): Promise<RunEvent[]> {
    // Asked before and after: a writer may open or close while the journal is read.
    const hadWriter = await this.store.hasWriter(id);
    const events = await this.store.read(id);
    const last = events.at(-1);
    if (!last || statusAfter(events) !== 'running' || hadWriter || (await this.store.hasWriter(id)))
      return events;
    const ending = this.onAbandoned(id, events);
    return ending ? [...events, { ...ending, seq: last.seq + 1, at: last.at }] : events;
  }

  async find(id: string): Promise<Run | undefined> {
    const run = this.closed.get(id) ?? applyEvents(undefined, await this.eventsOf(id));
    if (!run) return undefined;
    const isOurs = run.cluster.id === this.clusterId;
    if (!isOurs || !isOpen(run.status)) this.closed.set(id, isOurs ? run : { ...run, steps: [] });
    return isOurs ? run : undefined;
  }

  async get(id: string): Promise<Run> {
    const run = await this.find(id);
    if (!run) throw new Problem('not-found', `This cluster has no run "${id}".`);
    return run;
  }

  /** For showing. A store that tells of its changes is not asked again until it does. */
  list(): Promise<Run[]> {
    if (!this.store.replicas) return this.listAfresh();
    return (this.listed ??= this.listAfresh().catch((error: unknown) => {
      this.forgetList();
      throw error;
    }));
  }

  forgetList(): void {
    this.listed = undefined;
  }

  /** For deciding. Newest first. A damaged journal says so when it is opened, and does not hide the others. */
  async listAfresh(): Promise<Run[]> {
    const ids = new Set(await this.store.ids());
    for (const kept of [this.closed, this.closedEvents]) {
      for (const id of kept.keys()) if (!ids.has(id)) kept.delete(id);
    }
    const runs = await pLimit(READS_AT_ONCE).map(ids, (id) =>
      this.find(id).catch((error: unknown) => {
        if (!isProblem(error) || error.code !== 'storage') throw error;
        return undefined;
      }),
    );
    return runs.filter((run) => run !== undefined).sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  }
}

export function statusAfter(events: readonly RunEvent[]): Run['status'] {
  return events.findLast((event) => event.type === 'status')?.status ?? 'running';
}
