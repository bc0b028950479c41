import { sleep } from '@/lib/cluster/clock';
import { nameKey } from '@/lib/model/ref';
import { indexSteps } from '@/lib/plan/describe';
import type { ClusterSource } from '@/lib/source/source';
import type { RunEntry } from '../events';
import type { Journal } from '../journal/journal';
import { nextActions, startsDeletion, type Action } from './actions';
import { Attempts } from './attempts';
import { DriftWatch } from './drift-watch';
import { endingOf, type Ending } from './ending';
import { intentOf, perform, type Actor } from './perform';
import { absenceKey, Progress } from './progress';
import { watchedUntil, WATCHING } from './returns';
import { staleKindsOf, stalenessOf } from './staleness';
import { standingOf } from './step-state';
import { suspensionChanges } from './suspensions';

const MOST_IN_FLIGHT = 64;
/** Changes come in bursts, and one look serves a whole burst. */
const SETTLE_MS = 5;
/** A namespace that stays silent becomes stuck with time alone. */
const TICK_MS = 1000;
/** A roll call takes about a second, and changes nothing in the graph if all is well. */
const ROLL_CALL_LOOK_MS = 100;
const WIND_DOWN_MS = 2000;

/** The small loop around `nextActions`: look at the graph, write the intents, send them, and wait for a change. */
export class Executor {
  private readonly attempts = new Attempts();
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly accountedFor: Set<string>;
  private readonly actor: Actor;
  private readonly drift: DriftWatch;
  private changed = new AbortController();
  private stopping?: Ending;

  constructor(
    private readonly source: ClusterSource,
    private readonly journal: Journal,
    keepsGoing?: boolean,
  ) {
    const { cluster, clock, identity } = source;
    this.actor = { cluster, clock, runId: journal.run.id, user: identity.user };
    this.accountedFor = new Set(journal.run.steps.flatMap(({ ref }) => [ref.uid, nameKey(ref)]));
    this.drift = new DriftWatch(source.graph, journal.run.targets, keepsGoing);
  }

  /** Resolves with how the run ended, once every step's last state is in the journal. */
  async run(): Promise<Ending> {
    const { clock } = this.source;
    const unsubscribe = this.source.subscribe(() => this.changed.abort(WOKEN));
    try {
      while (!this.stopping) {
        this.changed = new AbortController();
        const nextLookAt = await this.look();
        await sleep(clock, nextLookAt - clock.now(), this.changed.signal);
        await sleep(clock, SETTLE_MS);
      }
      await this.windDown();
      // It should still say why it stood still.
      if (this.stopping.status === 'timed-out')
        return { message: this.journal.run.message, ...this.stopping };
      return this.stopping;
    } finally {
      unsubscribe();
    }
  }

  /** Sends nothing more. Pauses stay in place. */
  stop(ending: Ending): void {
    this.stopping ??= ending;
    this.changed.abort(WOKEN);
  }

  /** Returns when to look again, if nothing changes before then. */
  private async look(): Promise<number> {
    const { graph, clock } = this.source;
    const now = clock.now();
    const progress = this.progress();
    const stale = staleKindsOf(graph, this.journal.run);
    const wanted = stale.length > 0 ? [] : this.schedule(nextActions(progress), now);
    const due = wanted.filter(({ dueAt }) => dueAt <= now).map(({ action }) => action);
    const isAllGone = [...progress.steps.keys()].every((uid) => !graph.get(uid));

    const { blockers, added, isHeld } = this.drift.check(progress.steps, now, due.length > 0 || isAllGone);
    if (added.length > 0) {
      await this.journal.append(added.map((step) => ({ type: 'added', step })));
      return now;
    }
    const isFree = (action: Action): boolean =>
      !isHeld(('step' in action ? action.step : action.resource).ref.uid);
    // Many steps can wait for one suspension.
    const onceEach = new Map(due.filter(isFree).map((action) => [action.resource.ref.uid, action]));
    const sending = [...onceEach.values()].slice(0, MOST_IN_FLIGHT - this.inFlight.size);
    const hasWork =
      stale.length > 0 ||
      this.inFlight.size > 0 ||
      wanted.some(({ action, dueAt }) => isFree(action) && dueAt < Infinity);
    const isWatching = now < watchedUntil(this.journal.run);
    const intents = sending.flatMap((action) => intentOf(action) ?? []);
    await this.journal.append([
      ...this.stateChanges(progress),
      ...this.messageChange(stalenessOf(stale) ?? (isWatching ? WATCHING : undefined)),
      ...intents,
    ]);
    // The journal takes time, in which sight can be lost.
    const isBlind = staleKindsOf(graph, this.journal.run).length > 0;
    if (!this.stopping && !isBlind) for (const action of sending) this.send(action);

    const { run } = this.journal;
    const watchEnd = watchedUntil(run);
    const ofFreeSteps =
      now < watchEnd
        ? undefined
        : endingOf(graph, { ...run, steps: run.steps.filter(({ ref }) => !isHeld(ref.uid)) }, hasWork);
    const ending = ofFreeSteps && blockers.length > 0 ? this.drift.ending(now) : ofFreeSteps;
    if (ending && (stale.length === 0 || ending.status !== 'blocked')) this.stop(ending);
    const isSweeping = run.steps.some(({ role, state }) => role === 'namespace' && state === 'deleting');
    const times = [
      ...wanted.map(({ dueAt }) => dueAt),
      this.drift.nextCheckAt(),
      // The first of these is for saying that it is watching.
      now < watchEnd && !isWatching ? now + SETTLE_MS : watchEnd,
      isSweeping ? now + TICK_MS : Infinity,
    ];
    return times.filter((time) => time > now).reduce((soonest, time) => Math.min(soonest, time), Infinity);
  }

  /** When each action may be sent. One that starts a deletion also waits until no watch can have gone silent. */
  private schedule(actions: readonly Action[], now: number): { action: Action; dueAt: number }[] {
    let isHeardFromAll: boolean | undefined;
    return actions
      .filter(({ resource }) => !this.inFlight.has(resource.ref.uid))
      .map((action) => {
        const dueAt = this.attempts.dueAt(action, now);
        if (dueAt > now || !startsDeletion(action)) return { action, dueAt };
        isHeardFromAll ??= this.source.rollCall?.take() ?? true;
        return { action, dueAt: isHeardFromAll ? dueAt : now + ROLL_CALL_LOOK_MS };
      });
  }

  private progress(): Progress {
    return new Progress(this.source.graph, indexSteps(this.journal.run.steps), this.accountedFor);
  }

  private send(action: Action): void {
    const { uid } = action.resource.ref;
    const sending = perform(action, this.actor).then((outcome) => {
      if (action.type === 'confirm-absent' && outcome.result === 'accepted') {
        for (const ref of action.absent) this.accountedFor.add(absenceKey(ref));
      }
      this.attempts.record(action, outcome, this.source.clock.now());
      this.inFlight.delete(uid);
      this.changed.abort(WOKEN);
    });
    this.inFlight.set(uid, sending);
  }

  private stateChanges(progress: Progress): RunEntry[] {
    const now = this.source.clock.now();
    const { run } = this.journal;
    const ofSteps = run.steps.flatMap((step): RunEntry[] => {
      const { uid } = step.ref;
      const { state, detail, paused } = standingOf(progress, step, this.attempts, now);
      const isSame = state === step.state && detail === step.detail && paused === step.paused;
      return isSame ? [] : [{ type: 'step', uid, state, detail, paused }];
    });
    return [...suspensionChanges(progress.graph, run, this.attempts), ...ofSteps];
  }

  private messageChange(message: string | undefined): RunEntry[] {
    return message === this.journal.run.message ? [] : [{ type: 'status', status: 'running', message }];
  }

  private async windDown(): Promise<void> {
    const answered = new AbortController();
    void Promise.all(this.inFlight.values()).then(() => answered.abort(WOKEN));
    // A cancel has to see every pause that lands. Other endings keep their pauses, and should be prompt.
    await sleep(
      this.source.clock,
      this.stopping?.status === 'cancelled' ? Infinity : WIND_DOWN_MS,
      answered.signal,
    );
    // A finished run is not looked at again: what it saw last is what it reports.
    if (this.stopping?.status !== 'done' && this.stopping?.status !== 'recreated') {
      await this.journal.append(this.stateChanges(this.progress()));
    }
  }
}

/** Without a reason, every abort would build an exception with a stack trace. */
const WOKEN = 'woken';
