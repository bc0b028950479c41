import { setMaxListeners } from 'node:events';
import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { ApiError } from '../api-error';
import { realClock, sleep } from '../clock';
import type { FollowOptions, KindObserver } from '../cluster';
import type { Watch } from '../watch-health';
import type { Requester } from './api-client';
import type { ListLimiter } from './list-limiter';
import { Backoff } from './backoff';
import { Watchdog } from './watchdog';
import { errorIn, parseEvent, readLines } from './watch-events';
import { acceptFor, asObject, listPages, watchPath } from './wire';

const WATCH_SECONDS = 300;
const POLL_MS = 30_000;
/** A server that is stopping or starting ends a watch sooner than this, with no error and none of its events. */
const SHORTEST_WATCH_MS = 900;
const GRACE_MS = 30_000;
/** After this long without a failure, the backoff is reset. */
const STEADY_MS = 10_000;
/** Changes are missed while a watch is throttled, so a longer wait is reported as a failure. */
const WATCH_THROTTLE_MS = 3000;
/** Once a server has sent a bookmark, it sends one about every minute. */
const BOOKMARK_SILENCE_MS = 150_000;
/** A one-second watch that delivers fewer events than this has delivered its whole backlog. */
const CAUGHT_UP_EVENTS = 200;
const PROBED = 'probed';

interface Watched {
  events: number;
  endedEarly: boolean;
}

/** Keeps an observer up to date with one kind: it lists, watches from there, and lists again only when it must. */
export class Reflector implements Watch {
  readonly watchdog = new Watchdog(() => this.watching?.abort(this.silence()));
  private readonly backoff = new Backoff();
  private watching?: AbortController;
  /** Where to watch from. Without it, the next step is a list. */
  private resourceVersion?: string;
  private hasListed = false;
  private isCatchingUp = false;

  constructor(
    private readonly client: Requester,
    private readonly kind: Kind,
    private readonly observer: KindObserver,
    private readonly options: FollowOptions,
  ) {}

  async run(limitList: ListLimiter): Promise<void> {
    const { signal, watchHealth } = this.options;
    // Many kinds may share one signal.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', () => this.watching?.abort());
    while (!this.isStopped()) {
      let currentSince = Infinity;
      try {
        await (this.resourceVersion === undefined ? limitList(() => this.list()) : this.resume());
        currentSince = Date.now();
        await this.keepCurrent();
      } catch (error) {
        watchHealth?.forget(this);
        if (Date.now() - currentSince > STEADY_MS) this.backoff.reset();
        if (!this.isStopped()) await this.recoverFrom(error);
      }
    }
    watchHealth?.forget(this);
  }

  /** A hung watch cannot answer, so it is replaced by a new one from the same resourceVersion. */
  probe(): void {
    if (!this.isCatchingUp) this.watching?.abort(PROBED);
  }

  private isStopped(): boolean {
    return this.options.signal.aborted;
  }

  private async recoverFrom(error: unknown): Promise<void> {
    const { backoff } = this;
    backoff.recordFailure(error);
    if (backoff.needsList()) this.resourceVersion = undefined;
    // A transient failure must not leave a kind out of the first sync, and so out of a plan.
    if (this.hasListed || !backoff.mayBeTransient())
      this.observer.fail(error instanceof Error ? error : new Error(String(error)));
    await sleep(realClock, backoff.delayMs(), this.options.signal);
  }

  private async list(): Promise<void> {
    const { observer } = this;
    const held: KubeObject[] = [];
    const take = observer.beginList?.() ?? ((objects) => held.push(...objects));
    const resourceVersion = await listPages(this.client, this.kind, this.options, take);
    if (this.isStopped()) return;
    observer.replace(held);
    this.hasListed = true;
    if (this.kind.verbs.includes('watch')) this.resourceVersion = resourceVersion;
  }

  private async resume(): Promise<void> {
    await this.catchUp();
    if (!this.isStopped()) this.observer.resume?.();
  }

  /** A watch does not say when it has caught up, but a short one that lasted until its timeout has sent its backlog. */
  private async catchUp(): Promise<void> {
    const startedAt = Date.now();
    this.isCatchingUp = true;
    try {
      let latest = await this.watch(1);
      while (latest.events >= CAUGHT_UP_EVENTS) {
        if (Date.now() - startedAt >= GRACE_MS) throw this.tooBusy();
        latest = await this.watch(1);
      }
      if (latest.endedEarly) throw this.endedEarly();
    } catch (error) {
      // If the server ignores the timeout, or the kind never stops changing, only a new list helps.
      if (Date.now() - startedAt >= GRACE_MS) this.resourceVersion = undefined;
      throw error;
    } finally {
      this.isCatchingUp = false;
    }
  }

  private async keepCurrent(): Promise<void> {
    const { signal, watchHealth } = this.options;
    if (this.resourceVersion === undefined) return sleep(realClock, POLL_MS, signal);
    watchHealth?.markCurrent(this);
    let wasEmpty = false;
    while (!this.isStopped()) {
      const { events, endedEarly } = await this.watchUntilProbed();
      if (wasEmpty && endedEarly && events === 0) throw this.endedEarly();
      wasEmpty = endedEarly && events === 0;
      if (endedEarly) await sleep(realClock, SHORTEST_WATCH_MS, signal);
      else watchHealth?.markCurrent(this);
    }
  }

  private async watchUntilProbed(): Promise<Watched> {
    try {
      // The jitter keeps a thousand watches from all ending together.
      return await this.watch(Math.round(WATCH_SECONDS * (1 + Math.random())));
    } catch (error) {
      if (this.watching?.signal.reason !== PROBED || this.resourceVersion === undefined) throw error;
      await this.catchUp();
      return { events: 0, endedEarly: false };
    }
  }

  /** Resolves once the server has ended it. */
  private async watch(seconds: number): Promise<Watched> {
    const { kind, watchdog } = this;
    const { metadataOnly, namespace } = this.options;
    this.options.signal.throwIfAborted();
    this.watching = new AbortController();
    const request = {
      path: watchPath(kind, namespace, this.resourceVersion ?? '', seconds),
      accept: acceptFor(kind, 'object', metadataOnly),
      signal: this.watching.signal,
      throttleMs: WATCH_THROTTLE_MS,
    };
    const [eventsBefore, startedAt] = [watchdog.events, Date.now()];
    try {
      await this.client.exchange(request, seconds * 1000 + GRACE_MS, (body) =>
        readLines(body, (line) => this.apply(line)),
      );
      return {
        events: watchdog.events - eventsBefore,
        endedEarly: Date.now() - startedAt < SHORTEST_WATCH_MS,
      };
    } finally {
      // A new watch may send no bookmark until something has changed.
      watchdog.stop();
    }
  }

  private apply(line: string): void {
    if (this.isStopped()) return;
    this.watchdog.recordEvent();
    // If this event cannot be applied, a new watch would only repeat it, so the next step is then a list.
    this.resourceVersion = undefined;
    const event = parseEvent(line);
    if (event.type === 'ERROR') throw errorIn(event);
    if (event.type === 'BOOKMARK') this.watchdog.expectEvery(BOOKMARK_SILENCE_MS);
    else if (event.type === 'DELETED') this.observer.remove(asObject(this.kind, event.object));
    else this.observer.upsert(asObject(this.kind, event.object));
    this.resourceVersion = event.object.metadata.resourceVersion;
    // During a catch-up, more old events may follow this one.
    if (!this.isCatchingUp) this.options.watchHealth?.markCurrent(this);
  }

  private endedEarly(): ApiError {
    const message = `The cluster ends each watch of ${qualifiedPlural(this.kind)} at once.`;
    return new ApiError(503, 'ServiceUnavailable', message);
  }

  private tooBusy(): Problem {
    return new Problem('not-ready', `The watch of ${qualifiedPlural(this.kind)} is too busy to catch up.`);
  }

  private silence(): Problem {
    return new Problem('unreachable', `The watch of ${qualifiedPlural(this.kind)} went silent.`);
  }
}
