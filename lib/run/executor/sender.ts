import { sleep } from '@/lib/cluster/clock';
import { nameKey } from '@/lib/model/ref';
import { each, type Work } from '@/lib/model/work';
import type { Step } from '@/lib/plan/plan';
import type { ClusterSource } from '@/lib/source/source';
import { startsDeletion, type Action, type Request } from './actions';
import { Attempts } from './attempts';
import { MOST_IN_FLIGHT, type InFlightLimit } from './in-flight-limit';
import { perform, type Actor } from './perform';
import { absenceKey } from './progress';
import { Priorities } from './priorities';
import { Uninstalls } from './uninstalls';

/** Probing the watches takes about a second, and changes nothing in the graph if all is well. */
const RECHECK_WATCHES_MS = 100;

export interface Scheduled {
  action: Action;
  /** `Infinity` if it is not to be sent unless its object changes. */
  dueAt: number;
}

/** Sends one run's requests, one at a time for each object, and keeps what came of them. */
export class Sender {
  readonly attempts = new Attempts();
  readonly uninstalls: Uninstalls;
  /** Keys from `absenceKey`: of the steps, and of what the API server itself has said is not there. */
  readonly accountedFor = new Set<string>();
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly actor: Actor;
  private readonly priorities = new Priorities();
  private stopChecking?: () => void;

  constructor(
    private readonly source: ClusterSource,
    runId: string,
    private readonly limit: InFlightLimit,
    private readonly onChange: () => void,
  ) {
    const { cluster, clock, identity } = source;
    this.actor = { cluster, clock, runId, user: identity.user };
    this.uninstalls = new Uninstalls(source);
  }

  /** Has to be done before anything is sent. */
  *preparing(steps: readonly Step[]): Work {
    yield* each(steps, ({ ref }) => this.accountedFor.add(ref.uid).add(nameKey(ref)));
    yield* this.priorities.weighing(steps);
  }

  get isBusy(): boolean {
    return this.inFlight.size > 0;
  }

  /** When each action may be sent. One that starts a deletion also waits until no watch can have gone silent. */
  schedule(actions: readonly Action[], now: number): Scheduled[] {
    let areWatchesCurrent: boolean | undefined;
    return actions
      .filter(({ resource }) => !this.inFlight.has(resource.ref.uid))
      .map((action) => {
        if (action.type === 'uninstall' && !this.uninstalls.admit(action.resource))
          return { action, dueAt: Infinity };
        const dueAt = this.attempts.dueAt(action, now);
        if (dueAt > now || !startsDeletion(action)) return { action, dueAt };
        areWatchesCurrent ??= this.source.watchHealth?.check() ?? true;
        return { action, dueAt: areWatchesCurrent ? dueAt : now + RECHECK_WATCHES_MS };
      });
  }

  /** As many of these as there is room for, the highest priority first. */
  admit(actions: readonly Action[], now: number): Action[] {
    const { leading, others } = this.priorities.rank(actions, this.source.graph);
    const underWay = this.inFlight.size;
    const limit = this.limit.at(now, underWay + leading.length + others.length);
    const room = Math.min(Math.max(leading.length, limit - underWay), MOST_IN_FLIGHT - underWay);
    return [...leading, ...others].slice(0, room);
  }

  send(action: Action): void {
    const { uid } = action.resource.ref;
    // Only a first try, or one that keeps failing would have the watches probed for ever.
    if (startsDeletion(action) && this.attempts.of(uid)?.tries === 0) {
      this.stopChecking?.();
      this.stopChecking = this.source.watchHealth?.keepChecking();
    }
    const sending = action.type === 'uninstall' ? this.uninstalls.run(action.resource) : this.request(action);
    const answered = sending.then(() => {
      this.inFlight.delete(uid);
      this.onChange();
    });
    this.inFlight.set(uid, answered);
    // A tool may take minutes before the graph shows anything of it.
    if (action.type === 'uninstall') this.onChange();
  }

  close(): void {
    this.stopChecking?.();
    this.uninstalls.stop();
  }

  /** Resolves once all that was sent has been answered, or the time is up. */
  answered(longestMs: number): Promise<void> {
    const all = new AbortController();
    void Promise.all(this.inFlight.values()).then(() => all.abort('answered'));
    return sleep(this.source.clock, longestMs, all.signal);
  }

  private async request(action: Request): Promise<void> {
    const outcome = await perform(action, this.actor);
    if (action.type === 'confirm-absent' && outcome.result === 'accepted') {
      for (const ref of action.absent) this.accountedFor.add(absenceKey(ref));
    }
    this.attempts.record(action, outcome, this.source.clock.now());
  }
}
