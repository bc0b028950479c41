import { reuseUnchanged } from '@/lib/model/reuse-unchanged';
import type { Source } from '@/lib/source/source';
import { viewBuilder, type ViewBuilder } from '@/lib/view/build-view';
import { diffViews } from '@/lib/view/delta';
import type { View, ViewQuery } from '@/lib/view/view';
import type { ServerEvent } from '../event-stream';
import { Pace } from './pace';
import { StatusFeed } from './status-feed';

type Watcher = (event: ServerEvent) => void;

const COALESCE_MS = 50;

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
  private readonly build: ViewBuilder;
  private readonly status: StatusFeed;
  private pace: Pace;
  private view: View;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly source: Source,
    query: ViewQuery,
  ) {
    this.build = viewBuilder(query);
    this.view = this.build(source.graph, source.clock.now());
    this.pace = new Pace(source.isSynced);
    this.status = new StatusFeed(source, (data) => this.tellAll({ event: 'status', data }));
    this.unsubscribe = source.subscribe(() => this.refreshSoon());
  }

  join(watcher: Watcher): void {
    this.watchers.add(watcher);
    watcher({ event: 'status', data: this.status.latest });
    watcher({ event: 'view', data: this.view });
  }

  close(): void {
    this.unsubscribe();
    this.status.close();
    clearTimeout(this.timer);
  }

  private refresh(): void {
    this.timer = undefined;
    // What half a view cost says nothing of the whole, which is due at once.
    if (this.pace.isSynced !== this.source.isSynced) this.pace = new Pace(this.source.isSynced);
    if (this.pace.isDue()) this.refreshView();
    else this.refreshSoon();
    this.status.refresh();
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => this.refresh(), COALESCE_MS);
  }

  private refreshView(): void {
    const { graph, clock } = this.source;
    const view = this.pace.time(() => this.build(graph, clock.now()));
    const delta = diffViews(this.view, view);
    if (!delta) return;
    this.view = reuseUnchanged(this.view, view);
    this.tellAll({ event: 'delta', data: delta });
  }

  private tellAll(event: ServerEvent): void {
    for (const watcher of this.watchers) watcher(event);
  }
}
