import { sleep } from '@/lib/cluster/clock';
import { Waker } from '@/lib/cluster/waker';
import type { Graph } from '@/lib/graph/graph';
import { textOf } from '@/lib/model/message';
import { atOnce, type Work } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import type { ClusterSource } from '@/lib/source/source';
import type { RunEntry } from '../events';
import { withGraphNow } from '../graph-now';
import type { Journal } from '../journal/journal';
import { nextActions, stepUidOf, type Action } from './actions';
import { DriftWatch, type DriftCheck } from './drift-watch';
import { endingOf, type Ending } from './ending';
import type { Fates } from './fates';
import { InFlightLimit } from './in-flight-limit';
import { intentOf } from './perform';
import { Progress } from './progress';
import { QuickLooks } from './quick-looks';
import { watchedUntil, WATCHING } from './returns';
import { Sender, type Scheduled } from './sender';
import { sparedByTool } from './spared';
import { staleKindsOf, stalenessOf } from './staleness';
import { stepChanges } from './step-state';
import { suspensionChanges } from './suspensions';

/** Changes come in bursts, and one look serves a whole burst. */
const SETTLE_MS = 5;
/** A namespace that stays silent becomes stuck with time alone. */
const TICK_MS = 1000;
const WIND_DOWN_MS = 2000;

export interface ExecutorOptions {
  /** Drift stops only the stacks that it touches. */
  keepGoing?: boolean;
  inFlightLimit?: InFlightLimit;
  /** Only on a copy, which nobody else changes or waits for. So many quick looks may follow each full one. */
  rehearsal?: { quickLooks: number };
}

/** What one look has found in the graph of one moment. */
interface Decision {
  /** For the journal, before anything is sent. */
  entries: RunEntry[];
  /** Absent if the entries change the steps themselves, which calls for another look. */
  next?: { sending: Action[]; wanted: Scheduled[]; drift: DriftCheck; hasWork: boolean; isStale: boolean };
}

/** The small loop around `nextActions`: look at the graph, write the intents, send them, and wait for a change. */
export class Executor {
  private readonly waker: Waker;
  private readonly sender: Sender;
  private readonly drift: DriftWatch;
  private readonly limit: InFlightLimit;
  private readonly quickLooks: QuickLooks;
  private readonly isRehearsal: boolean;
  private stopping?: Ending;

  constructor(
    private readonly source: ClusterSource,
    private readonly journal: Journal,
    private readonly fates: Fates,
    { keepGoing, inFlightLimit = new InFlightLimit(), rehearsal }: ExecutorOptions,
  ) {
    this.limit = inFlightLimit;
    this.quickLooks = new QuickLooks(rehearsal?.quickLooks ?? 0);
    this.isRehearsal = rehearsal !== undefined;
    this.waker = new Waker(source.clock);
    this.sender = new Sender(source, journal.run.id, inFlightLimit, () => this.waker.wake());
    this.drift = new DriftWatch(journal.run.targets, keepGoing);
  }

  /** Resolves with how the run ended, once every step's last state is in the journal. */
  async run(): Promise<Ending> {
    const { clock } = this.source;
    const unsubscribe = this.source.subscribe(() => this.waker.wake());
    try {
      await this.withGraphNow(() => this.sender.preparing(this.journal.run.steps));
      while (!this.stopping) {
        this.waker.reset();
        const isQuick = !this.drift.isBlocked && this.quickLooks.take(clock.now());
        const nextLookAt = await (isQuick ? this.lookQuickly() : this.look());
        await this.waker.sleep(nextLookAt - clock.now());
        await sleep(clock, SETTLE_MS);
      }
      return await this.windDown(this.stopping);
    } finally {
      unsubscribe();
      this.sender.close();
    }
  }

  /** Sends nothing more. Pauses stay in place. */
  stop(ending: Ending): void {
    this.stopping ??= ending;
    this.waker.wake();
  }

  /** Returns when to look again, if nothing changes before then. */
  private async look(): Promise<number> {
    const { journal, sender } = this;
    const { graph, clock } = this.source;
    const now = clock.now();
    const wasWatching = now < watchedUntil(journal.run);
    const { entries, next } = await this.withGraphNow((seen) => this.decide(seen, wasWatching, now));
    await journal.append(entries);
    if (!next) return now;
    const { sending, wanted, drift, hasWork, isStale } = next;
    // The journal takes time, in which sight can be lost.
    const isBlind = staleKindsOf(graph, journal.run).length > 0;
    if (!this.stopping && !isBlind) for (const action of sending) sender.send(action);

    const ending = this.ending(drift, hasWork, now);
    // A stale graph may show drift where there is none.
    if (ending && !(isStale && ending.status === 'blocked')) this.stop(ending);
    return this.nextLookAt(wanted, wasWatching, now);
  }

  private *decide(graph: Graph, isWatching: boolean, now: number): Work<Decision> {
    const { journal, sender } = this;
    const spared = sparedByTool(journal.run, sender.attempts);
    if (spared.length > 0) return { entries: spared };
    const progress = this.progress(graph);
    const stale = staleKindsOf(graph, journal.run);
    const isStale = stale.length > 0;
    const actions = isStale ? [] : nextActions(progress);
    yield;
    const wanted = sender.schedule(actions, now);
    // A request that is answered during a pause is not among the wanted ones, and may have to be sent again.
    const wasBusy = sender.isBusy;

    const isAllGone = [...progress.steps.keys()].every((uid) => !graph.get(uid));
    const due = dueOf(wanted, now);
    const isDeciding = isAllGone || sender.admit(due, now).length > 0;
    const drift = yield* this.drift.check(graph, progress.steps, now, isDeciding);
    if (drift.added.length > 0) return { entries: drift.added.map((step) => ({ type: 'added', step })) };
    const isFree = (action: Action): boolean => !drift.isHeld(stepUidOf(action));
    const hasWork =
      isStale || wasBusy || wanted.some(({ action, dueAt }) => isFree(action) && dueAt < Infinity);
    const changes = yield* this.stateChanges(progress);
    const sending = sender.admit(due.filter(isFree), now);
    const entries = [
      ...changes,
      ...this.messageChange(stalenessOf(stale) ?? (isWatching ? WATCHING : undefined)),
      ...sending.flatMap((action) => intentOf(action) ?? []),
    ];
    return { entries, next: { sending, wanted, drift, hasWork, isStale } };
  }

  private async lookQuickly(): Promise<number> {
    const { journal, sender } = this;
    const now = this.source.clock.now();
    const wanted = sender.schedule(nextActions(this.progress(this.source.graph)), now);
    const sending = sender.admit(dueOf(wanted, now), now);
    await journal.append(sending.flatMap((action) => intentOf(action) ?? []));
    for (const action of sending) sender.send(action);
    return soonestAfter(now, [...wanted.map(({ dueAt }) => dueAt), this.quickLooks.fullLookAt()]);
  }

  /** Drift ends a run only once the steps that it does not hold have ended. */
  private ending({ blockers, isHeld }: DriftCheck, hasWork: boolean, now: number): Ending | undefined {
    const { run } = this.journal;
    const { uninstalls } = this.sender;
    // A tool that is stopped halfway does more harm than one that finishes what was approved.
    if (now < watchedUntil(run) || uninstalls.isRunning) return undefined;
    const steps = run.steps.filter(({ ref }) => !isHeld(ref.uid));
    const ending = endingOf(this.source.graph, { ...run, steps }, hasWork, uninstalls.failure());
    return ending && blockers.length > 0 ? this.drift.ending(now) : ending;
  }

  private nextLookAt(wanted: readonly Scheduled[], wasWatching: boolean, now: number): number {
    const { run } = this.journal;
    const watchEnd = watchedUntil(run);
    const isSweeping = run.steps.some(({ role, state }) => role === 'namespace' && state === 'deleting');
    return soonestAfter(now, [
      ...wanted.map(({ dueAt }) => dueAt),
      this.limit.widensAt(now),
      this.drift.nextCheckAt(),
      // The first of these is for saying that it is watching.
      now < watchEnd && !wasWatching ? now + SETTLE_MS : watchEnd,
      isSweeping ? now + TICK_MS : Infinity,
    ]);
  }

  private withGraphNow<Result>(check: (graph: Graph) => Work<Result>): Result | Promise<Result> {
    const { source, journal } = this;
    return this.isRehearsal
      ? atOnce(check(source.graph))
      : withGraphNow(source, journal.run.steps.length, check);
  }

  private progress(graph: Graph): Progress {
    return new Progress(graph, indexSteps(this.journal.run.steps), this.sender.accountedFor);
  }

  private *stateChanges(progress: Progress): Work<RunEntry[]> {
    const { run } = this.journal;
    const { attempts } = this.sender;
    return [
      ...suspensionChanges(progress.graph, run, attempts, this.source.cluster.kubeconfig),
      ...(yield* stepChanges(progress, run, this.sender, this.fates, this.source.clock.now())),
    ];
  }

  private messageChange(message: string | undefined): RunEntry[] {
    return message === textOf(this.journal.run.message)
      ? []
      : [{ type: 'status', status: 'running', message }];
  }

  private async windDown(ending: Ending): Promise<Ending> {
    const { status } = ending;
    this.sender.uninstalls.stop();
    // A cancel has to see every pause that lands. Other endings keep their pauses, and should be prompt.
    await this.sender.answered(status === 'cancelled' ? Infinity : WIND_DOWN_MS);
    // A finished run is not looked at again: what it saw last is what it reports.
    if (status !== 'done' && status !== 'recreated')
      await this.journal.append(await this.withGraphNow((graph) => this.stateChanges(this.progress(graph))));
    await this.journal.append(this.sender.uninstalls.leftovers(this.journal.run));
    // It should still say why it stood still.
    return status === 'timed-out' ? { message: this.journal.run.message, ...ending } : ending;
  }
}

function dueOf(wanted: readonly Scheduled[], now: number): Action[] {
  return wanted.filter(({ dueAt }) => dueAt <= now).map(({ action }) => action);
}

function soonestAfter(now: number, times: readonly number[]): number {
  return times.filter((time) => time > now).reduce((soonest, time) => Math.min(soonest, time), Infinity);
}
