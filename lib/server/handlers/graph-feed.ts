import { isSameJson } from '@/lib/model/same-json';
import type { Source } from '@/lib/source/source';
import { statusOf, type SourceStatus } from '@/lib/source/source-status';
import { buildView } from '@/lib/view/build-view';
import { diffViews } from '@/lib/view/delta';
import type { View, ViewQuery } from '@/lib/view/view';
import type { ServerEvent } from '../event-stream';

type Watcher = (event: ServerEvent) => void;

const COALESCE_MS = 50;
/** A costly view is worked out less often, so that it takes at most a third of the server's time. */
const REST_PER_MS_OF_WORK = 2;
/** Each kind that arrives outdates every edge, and the first sync needs the time more than half a view does. */
const REST_PER_MS_OF_WORK_WHILE_SYNCING = 20;

const feedsBySource = new WeakMap<Source, Map<string, Feed>>();

/** Tells a watcher of a view and of its changes. Returns a function that stops it. */
export function followView(source: Source, query: ViewQuery, watcher: Watcher): () => void {
  const feeds = feedsBySource.get(source) ?? new Map<string, Feed>();
  feedsBySource.set(source, feeds);
  const key = JSON.stringify(query);
  const feed = feeds.get(key) ?? new Feed(source, query);
  feeds.set(key, feed);
  feed.join(watcher);
  return () => {
    if (!feed.watchers.delete(watcher) || feed.watchers.size > 0) return;
    feed.close();
    feeds.delete(key);
  };
}

/** One view, worked out once for everyone who is looking at it. */
class Feed {
  readonly watchers = new Set<Watcher>();
  private readonly unsubscribe: () => void;
  private view: View;
  private status: SourceStatus;
  private timer?: NodeJS.Timeout;
  private restMs = COALESCE_MS;
  private lastWorkMs = Infinity;
  private nextPartialViewAt = 0;

  constructor(
    private readonly source: Source,
    private readonly query: ViewQuery,
  ) {
    this.view = buildView(source.graph, query, source.clock.now());
    this.status = statusOf(source);
    this.unsubscribe = source.subscribe(() => this.refreshSoon());
  }

  join(watcher: Watcher): void {
    this.watchers.add(watcher);
    watcher({ event: 'status', data: this.status });
    watcher({ event: 'view', data: this.view });
  }

  close(): void {
    this.unsubscribe();
    clearTimeout(this.timer);
  }

  private refresh(): void {
    this.timer = undefined;
    if (this.source.isSynced || performance.now() >= this.nextPartialViewAt) this.refreshView();
    else this.refreshSoon();
    const status = statusOf(this.source);
    if (isSameJson(status, this.status)) return;
    this.status = status;
    this.tellAll({ event: 'status', data: status });
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => this.refresh(), this.restMs);
  }

  private refreshView(): void {
    const startedAt = performance.now();
    const view = buildView(this.source.graph, this.query, this.source.clock.now());
    const delta = diffViews(this.view, view);
    const workMs = performance.now() - startedAt;
    // One slow turn is more likely a garbage collection than a costly view.
    this.restMs = Math.max(COALESCE_MS, Math.min(workMs, this.lastWorkMs) * REST_PER_MS_OF_WORK);
    this.lastWorkMs = workMs;
    this.nextPartialViewAt = startedAt + workMs * REST_PER_MS_OF_WORK_WHILE_SYNCING;
    if (!delta) return;
    this.view = view;
    this.tellAll({ event: 'delta', data: delta });
  }

  private tellAll(event: ServerEvent): void {
    for (const watcher of this.watchers) watcher(event);
  }
}
