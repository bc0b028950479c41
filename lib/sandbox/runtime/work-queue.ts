import type { Clock } from '@/lib/cluster/clock';

/** Does the work for a key, and says after how many milliseconds to do it again, if at all. */
type Work<Item> = (item: Item, attempt: number) => Promise<Next> | Next;
export type Next = { afterMs: number; isRetry?: boolean } | undefined;

interface Entry<Item> {
  item: Item;
  state: 'idle' | 'queued' | 'running' | 'stale';
  retries: number;
  cancelTimer?: () => void;
}

/** Works on each key once at a time, and folds the requests that arrive meanwhile into one more pass. */
export class WorkQueue<Item> {
  private readonly entries = new Map<string, Entry<Item>>();
  private isStopped = false;

  /** Nothing runs until `ready` resolves. */
  constructor(
    private readonly clock: Clock,
    private readonly work: Work<Item>,
    private readonly ready: Promise<unknown> = Promise.resolve(),
  ) {}

  add(key: string, item: Item): void {
    const entry = this.entries.get(key) ?? { item, state: 'idle', retries: 0 };
    this.entries.set(key, entry);
    entry.item = item;
    if (entry.state === 'running') entry.state = 'stale';
    if (entry.state !== 'idle') return;
    entry.state = 'queued';
    entry.cancelTimer?.();
    void this.ready.then(() => this.run(key, entry));
  }

  stop(): void {
    this.isStopped = true;
    for (const entry of this.entries.values()) entry.cancelTimer?.();
  }

  private async run(key: string, entry: Entry<Item>): Promise<void> {
    if (this.isStopped) return;
    entry.state = 'running';
    this.finish(key, entry, await this.work(entry.item, entry.retries + 1));
  }

  private finish(key: string, entry: Entry<Item>, next: Next): void {
    if (this.isStopped) return;
    const isStale = entry.state === 'stale';
    const again = (): void => this.add(key, entry.item);
    entry.state = 'idle';
    entry.retries = next?.isRetry ? entry.retries + 1 : 0;
    if (isStale) again();
    else if (next) entry.cancelTimer = this.clock.after(next.afterMs, again);
    else this.entries.delete(key);
  }
}
