import type { Kind } from '@/lib/model/kind';
import { typeKey, type Ref } from '@/lib/model/ref';
import { isApiError, isConflict } from '../api-error';
import type { FollowOptions, KindObserver } from '../cluster';
import type { Requester } from './api-client';
import { listLimiter, type ListLimiter } from './list-limiter';
import { Reflector } from './reflector';
import type { Timing } from './timing';

/** All the watches of one cluster. */
export class Watches {
  private readonly byType = new Map<string, Map<Reflector, FollowOptions>>();
  private readonly limitList: ListLimiter;

  constructor(private readonly timing: Timing) {
    this.limitList = listLimiter(timing.slowListMs);
  }

  async follow(client: Requester, kind: Kind, observer: KindObserver, options: FollowOptions): Promise<void> {
    const reflector = new Reflector(client, kind, observer, options);
    const reflectors = this.byType.get(typeKey(kind)) ?? new Map<Reflector, FollowOptions>();
    this.byType.set(typeKey(kind), reflectors.set(reflector, options));
    await reflector.run(this.limitList);
    reflectors.delete(reflector);
    if (reflectors.size === 0) this.byType.delete(typeKey(kind));
  }

  /** Our own change has to appear on its watch, so a missing event reveals a hung watch without any polling. */
  async expectingEvent<Result>(ref: Ref, change: () => Promise<Result>): Promise<Result> {
    const watchdogs = [...(this.byType.get(typeKey(ref)) ?? [])]
      .filter(([, { namespace }]) => namespace === undefined || namespace === ref.namespace)
      .map(([{ watchdog }]) => ({ watchdog, events: watchdog.events }));
    const expectEvent = (): void => {
      for (const { watchdog, events } of watchdogs)
        if (watchdog.events === events) watchdog.expectWithin(this.timing.ownChangeMs);
    };
    try {
      const result = await change();
      expectEvent();
      return result;
    } catch (error) {
      // Someone else changed the object, so an event has to arrive for that too.
      if (isApiError(error, 404) || isConflict(error)) expectEvent();
      throw error;
    }
  }
}
