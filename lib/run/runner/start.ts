import type { Message } from '@/lib/model/message';
import { Problem, wordingOf } from '@/lib/model/problem';
import type { Plan } from '@/lib/plan/plan';
import { JOURNAL_FORMAT } from '../events';
import type { RunOptions } from '../execution';
import { Journal } from '../journal/journal';
import type { Lock } from '../lock/lock';
import { applyEvents, isUnfinished, type Run } from '../run';
import { isUnderWay } from '../under-way';
import {
  refuseIfBlocked,
  refuseIfDrifted,
  refuseIfFatesChanged,
  refuseIfShared,
  supersededBy,
  withRightsOf,
} from './admission';
import { withLock, type LockOptions } from './locking';
import type { Runner } from './runner';

/** The three ways in which this process comes to execute a run. */

export type StartOptions = RunOptions & LockOptions;

export async function startRun(runner: Runner, reviewed: Plan, options: StartOptions): Promise<void> {
  const { history, executions } = runner;
  const { id, targets, removes } = reviewed;
  const source = runner.actingIn(id, options.person);
  const { graph } = source;
  const plan = options.person ? await withRightsOf(source, reviewed) : reviewed;
  refuseIfBlocked(plan.blockers, 'This plan is blocked');
  await source.synced;
  await withLock(runner, id, options, async (takeLock) => {
    if (await history.find(id)) return;
    const runs = await history.openRunsAfresh();
    refuseIfShared(graph, runs, removes);
    const lock = await takeLock(removes);
    await refuseIfDrifted(source, targets, removes);
    await refuseIfFatesChanged(source, removes);
    const superseded = supersededBy(graph, runs, removes);
    const by = runner.executedBy(source, options);
    const journal = await runner.open(id, { type: 'started', format: JOURNAL_FORMAT, ...by, plan });
    executions.begin(source, journal, options, lock);
    // If this fails, an earlier run is only still listed as unfinished.
    await Promise.allSettled(superseded.map((earlier) => supersede(runner, earlier, id)));
  });
}

export async function resumeRun(runner: Runner, id: string, options: StartOptions): Promise<Run> {
  const { history, executions } = runner;
  const source = runner.actingIn(id, options.person);
  await source.synced;
  return withLock(runner, id, options, async (takeLock) => {
    const run = await history.get(id);
    if (run.status === 'running') return run;
    if (!isUnfinished(run.status)) {
      throw new Problem('conflict', `Run ${id} is ${run.status}, so there is nothing to resume.`);
    }
    await executions.get(id)?.ended.catch(() => undefined);
    refuseIfShared(source.graph, await runner.othersThan(id), run.steps);
    const lock = await takeLock(run.steps);
    await refuseIfDrifted(source, run.targets, run.steps);
    const by = runner.executedBy(source, options);
    const journal = await runner.open(id, { type: 'status', status: 'running', ...by });
    executions.begin(source, journal, options, lock);
    return journal.run;
  });
}

/** Goes on with a run whose server has gone. The executor checks for drift before it sends anything. */
export async function takeOver(runner: Runner, id: string): Promise<void> {
  const { store, supervisor } = runner;
  const events = await store.read(id);
  const takeover = supervisor?.takeoverOf(events);
  const run = applyEvents(undefined, events);
  if (!takeover || !run) return;
  try {
    await withLock(runner, id, takeover, async (takeLock) => {
      if (await store.hasWriter(id)) return;
      refuseIfShared(runner.source.graph, await runner.othersThan(id), run.steps);
      await goOn(runner, id, await takeLock(run.steps));
    });
  } catch (error) {
    if (!isUnderWay(error)) throw error;
    await store.exclusively(() => giveUp(runner, id, wordingOf(error)));
  }
}

async function goOn(runner: Runner, id: string, lock: Lock | undefined): Promise<void> {
  const { store, executions, supervisor } = runner;
  const journal = new Journal(await store.open(id), runner.source.clock);
  try {
    const takeover = supervisor?.takeoverOf(journal.events);
    if (!takeover) return;
    const source = runner.actingIn(id, takeover.person);
    const by = runner.executedBy(source, takeover);
    await journal.begin({ type: 'status', status: 'running', ...by, takenOver: true });
    if (supervisor?.isStopped) return;
    runner.hooks.witness.tookOver({ run: id, ...takeover });
    executions.begin(source, journal, takeover, lock);
  } finally {
    if (executions.get(id)?.journal !== journal) await journal.close();
  }
}

/** Another run has its objects by now, so it is for a person to say whether it goes on. */
async function giveUp(runner: Runner, id: string, message: Message): Promise<void> {
  const { store, supervisor } = runner;
  if ((await store.hasWriter(id)) || !supervisor?.takeoverOf(await store.read(id))) return;
  const journal = await runner.open(id, { type: 'status', status: 'interrupted', message });
  await journal.close();
}

async function supersede(runner: Runner, earlier: Run, successor: string): Promise<void> {
  const message = `Run ${successor} took over what was left.`;
  const journal = await runner.open(earlier.id, { type: 'status', status: 'superseded', message });
  await journal.close();
}
