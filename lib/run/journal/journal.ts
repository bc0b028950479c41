import pLimit from 'p-limit';
import type { Clock } from '@/lib/cluster/clock';
import type { RunEntry, RunEvent } from '../events';
import { CRASH, statusAfter } from '../history';
import { applyEvents, type Run } from '../run';
import type { RunWriter } from '../store';

/** One run's events, held by the one process that executes it. An event counts once it is stored. */
export class Journal {
  readonly events: RunEvent[];
  private current: Run | undefined;
  private isLeft = false;
  private readonly inTurn = pLimit(1);
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly writer: RunWriter,
    private readonly clock: Clock,
  ) {
    this.events = [...writer.events];
    this.current = applyEvents(undefined, this.events);
  }

  get run(): Run {
    if (!this.current) throw new Error('This journal has no start.');
    return this.current;
  }

  append(entries: readonly RunEntry[]): Promise<void> {
    return this.inTurn(() => this.write(entries));
  }

  /** For anyone but the executor, which may have written the run's ending by the time that this is stored. */
  appendWhileRunning(entry: RunEntry): Promise<void> {
    return this.inTurn(() => this.write(this.run.status === 'running' ? [entry] : []));
  }

  /** For a new writer's first entries. It first notes how the last writer ended, if that one could not. */
  begin(...entries: RunEntry[]): Promise<void> {
    const last = this.events.at(-1);
    if (!last || statusAfter(this.events) !== 'running') return this.append(entries);
    // Dated as its readers have dated it, so that the time since then does not count as the run's.
    return this.inTurn(() => this.write([{ ...CRASH, at: last.at }, ...entries]));
  }

  /** Stores nothing more, so the run is still running for whoever opens it next. */
  leave(): void {
    this.isLeft = true;
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): Promise<void> {
    return this.inTurn(() => this.writer.close());
  }

  private async write(entries: readonly (RunEntry & { at?: string })[]): Promise<void> {
    if (entries.length === 0 || this.isLeft) return;
    const at = new Date(this.clock.now()).toISOString();
    const events = entries.map((entry, index) => ({ seq: this.events.length + index + 1, at, ...entry }));
    await this.writer.append(events);
    for (const event of events) this.events.push(event);
    this.current = applyEvents(this.current, events);
    for (const listener of this.listeners) listener();
  }
}
