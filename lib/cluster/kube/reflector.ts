import { setMaxListeners } from 'node:events';
import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { ApiError } from '../api-error';
import { realClock, sleep } from '../clock';
import type { FollowOptions, KindObserver } from '../cluster';
import type { Watch } from '../roll-call';
import type { Requester } from './api-client';
import type { InTurn } from './list-turns';
import { Setbacks } from './setbacks';
import { Vigil } from './vigil';
import { errorIn, parseEvent, readLines } from './watch-events';
import { acceptFor, asObject, listPages, watchPath } from './wire';

const WATCH_SECONDS = 300;
const POLL_MS = 30_000;
/** A server that is stopping or starting ends a watch sooner than this, with no error and none of its events. */
const SHORTEST_WATCH_MS = 900;
const OVERTIME_MS = 30_000;
/** After this long without a fault, earlier ones no longer count. */
const STEADY_MS = 10_000;
/** Changes are being missed while a watch is held off, so a longer wait has to be reported. */
const WATCH_THROTTLE_MS = 3000;
/** Once a server has sent a bookmark, it sends one about every minute. */
const BOOKMARK_SILENCE_MS = 150_000;
/** A second's watch that brings fewer events than this was not cut short in its backlog. */
const CAUGHT_UP_EVENTS = 200;
const CALLED = 'called';

interface Watched {
  events: number;
  endedAtOnce: boolean;
}

/** Keeps an observer up to date with one kind: a list, watches from there, and a new list only if it must. */
export class Reflector implements Watch {
  readonly vigil = new Vigil(() => this.watching?.abort(this.silence()));
  private readonly setbacks = new Setbacks();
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

  async run(inTurn: InTurn): Promise<void> {
    const { signal, rollCall } = this.options;
    // Many kinds may share one signal.
    setMaxListeners(0, signal);
    signal.addEventListener('abort', () => this.watching?.abort());
    while (!this.isStopped()) {
      let currentSince = Infinity;
      try {
        await (this.resourceVersion === undefined ? inTurn(() => this.list()) : this.resume());
        currentSince = Date.now();
        await this.keepCurrent();
      } catch (error) {
        rollCall?.excuse(this);
        if (Date.now() - currentSince > STEADY_MS) this.setbacks.clear();
        if (!this.isStopped()) await this.recoverFrom(error);
      }
    }
    rollCall?.excuse(this);
  }

  /** A silent watch cannot answer, so it is given up for a new one from the same place. */
  call(): void {
    if (!this.isCatchingUp) this.watching?.abort(CALLED);
  }

  private isStopped(): boolean {
    return this.options.signal.aborted;
  }

  private async recoverFrom(error: unknown): Promise<void> {
    const { setbacks } = this;
    setbacks.add(error);
    if (setbacks.needsList()) this.resourceVersion = undefined;
    // A hiccup must not leave a kind out of the first sync, and so out of a plan.
    if (this.hasListed || !setbacks.mayPass())
      this.observer.fail(error instanceof Error ? error : new Error(String(error)));
    await sleep(realClock, setbacks.delayMs(), this.options.signal);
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

  /** A watch does not say when it has caught up, but a short one that ran its time has sent its backlog. */
  private async catchUp(): Promise<void> {
    const startedAt = Date.now();
    this.isCatchingUp = true;
    try {
      let latest = await this.watch(1);
      while (latest.events >= CAUGHT_UP_EVENTS) {
        if (Date.now() - startedAt >= OVERTIME_MS) throw this.tooBusy();
        latest = await this.watch(1);
      }
      if (latest.endedAtOnce) throw this.endedAtOnce();
    } catch (error) {
      // Only a list gets past a server that ignores the time limit, or a kind that never rests.
      if (Date.now() - startedAt >= OVERTIME_MS) this.resourceVersion = undefined;
      throw error;
    } finally {
      this.isCatchingUp = false;
    }
  }

  private async keepCurrent(): Promise<void> {
    const { signal, rollCall } = this.options;
    if (this.resourceVersion === undefined) return sleep(realClock, POLL_MS, signal);
    rollCall?.hear(this);
    let wasInVain = false;
    while (!this.isStopped()) {
      const { events, endedAtOnce } = await this.watchUntilCalled();
      if (wasInVain && endedAtOnce && events === 0) throw this.endedAtOnce();
      wasInVain = endedAtOnce && events === 0;
      if (endedAtOnce) await sleep(realClock, SHORTEST_WATCH_MS, signal);
      else rollCall?.hear(this);
    }
  }

  private async watchUntilCalled(): Promise<Watched> {
    try {
      // Spread out, so that a thousand watches do not all end together.
      return await this.watch(Math.round(WATCH_SECONDS * (1 + Math.random())));
    } catch (error) {
      if (this.watching?.signal.reason !== CALLED || this.resourceVersion === undefined) throw error;
      await this.catchUp();
      return { events: 0, endedAtOnce: false };
    }
  }

  /** Resolves once the server has ended it. */
  private async watch(seconds: number): Promise<Watched> {
    const { kind, vigil } = this;
    const { metadataOnly, namespace } = this.options;
    this.options.signal.throwIfAborted();
    this.watching = new AbortController();
    const request = {
      path: watchPath(kind, namespace, this.resourceVersion ?? '', seconds),
      accept: acceptFor(kind, 'object', metadataOnly),
      signal: this.watching.signal,
      throttleMs: WATCH_THROTTLE_MS,
    };
    const [heardBefore, startedAt] = [vigil.heard, Date.now()];
    try {
      await this.client.exchange(request, seconds * 1000 + OVERTIME_MS, (body) =>
        readLines(body, (line) => this.apply(line)),
      );
      return { events: vigil.heard - heardBefore, endedAtOnce: Date.now() - startedAt < SHORTEST_WATCH_MS };
    } finally {
      // A new watch owes no bookmark until something has changed.
      vigil.standDown();
    }
  }

  private apply(line: string): void {
    if (this.isStopped()) return;
    this.vigil.hear();
    // An event that cannot be taken in would be sent again, so only a list gets past it.
    this.resourceVersion = undefined;
    const event = parseEvent(line);
    if (event.type === 'ERROR') throw errorIn(event);
    if (event.type === 'BOOKMARK') this.vigil.expectEvery(BOOKMARK_SILENCE_MS);
    else if (event.type === 'DELETED') this.observer.remove(asObject(this.kind, event.object));
    else this.observer.upsert(asObject(this.kind, event.object));
    this.resourceVersion = event.object.metadata.resourceVersion;
    // In a backlog, there may be more behind it.
    if (!this.isCatchingUp) this.options.rollCall?.hear(this);
  }

  private endedAtOnce(): ApiError {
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
