import { Problem } from '@/lib/model/problem';
import { changedFates } from '@/lib/plan/drift';
import type { Plan } from '@/lib/plan/plan';
import { JOURNAL_FORMAT } from '../events';
import type { RunOptions } from '../execution';
import { Journal } from '../journal/journal';
import { isUnfinished, type Run } from '../run';
import {
  overlapWith,
  refuseIfBlocked,
  refuseIfDrifted,
  refuseIfShared,
  supersededBy,
  withRightsOf,
} from './admission';
import type { Runner } from './runner';

/** The three ways in which this process comes to execute a run. */

export async function startRun(runner: Runner, reviewed: Plan, options: RunOptions): Promise<void> {
  const { store, history, executions } = runner;
  const { id, targets, removes } = reviewed;
  const source = runner.actingIn(id, options.person);
  const { graph } = source;
  const plan = options.person ? await withRightsOf(source, reviewed) : reviewed;
  refuseIfBlocked(plan.blockers, 'This plan is blocked');
  await source.synced;
  await store.exclusively(async () => {
    if (await history.find(id)) return;
    const runs = await history.listAfresh();
    refuseIfShared(graph, runs, removes);
    await runner.hooks.refuseIfTaken?.(removes.map(({ ref }) => ref));
    refuseIfDrifted(graph, targets, removes);
    refuseIfBlocked(changedFates(graph, removes), 'The cluster has changed since the review');
    const superseded = supersededBy(graph, runs, removes);
    const by = runner.executedBy(source, options);
    const journal = await runner.open(id, { type: 'started', format: JOURNAL_FORMAT, ...by, plan });
    executions.begin(source, journal, options);
    // If this fails, an earlier run is only still listed as unfinished.
    await Promise.allSettled(superseded.map((earlier) => supersede(runner, earlier, id)));
  });
}

export async function resumeRun(runner: Runner, id: string, options: RunOptions): Promise<Run> {
  const { store, history, executions } = runner;
  const source = runner.actingIn(id, options.person);
  await source.synced;
  return store.exclusively(async () => {
    const run = await history.get(id);
    if (run.status === 'running') return run;
    if (!isUnfinished(run.status)) {
      throw new Problem('conflict', `Run ${id} is ${run.status}, so there is nothing to resume.`);
    }
    await executions.get(id)?.ended.catch(() => undefined);
    refuseIfShared(source.graph, await runner.othersThan(id), run.steps);
    await runner.hooks.refuseIfTaken?.(run.steps.map(({ ref }) => ref));
    refuseIfDrifted(source.graph, run.targets, run.steps);
    const by = runner.executedBy(source, options);
    const journal = await runner.open(id, { type: 'status', status: 'running', ...by });
    executions.begin(source, journal, options);
    return journal.run;
  });
}

/** Goes on with a run whose server has gone. The executor checks for drift before it sends anything. */
export async function takeOver(runner: Runner, id: string): Promise<void> {
  const { store, executions, supervisor } = runner;
  if (await store.hasWriter(id)) return;
  const journal = new Journal(await store.open(id), runner.source.clock);
  try {
    const takeover = supervisor?.takeoverOf(journal.events);
    if (!takeover) return;
    const source = runner.actingIn(id, takeover.person);
    const overlap = overlapWith(source.graph, await runner.othersThan(id), journal.run.steps);
    await journal.begin(
      overlap
        ? { type: 'status', status: 'interrupted', message: overlap.message }
        : { type: 'status', status: 'running', ...runner.executedBy(source, takeover), takenOver: true },
    );
    if (overlap || supervisor?.isStopped) return;
    runner.hooks.witness?.tookOver({ run: id, ...takeover });
    executions.begin(source, journal, takeover);
  } finally {
    if (executions.get(id)?.journal !== journal) await journal.close();
  }
}

async function supersede(runner: Runner, earlier: Run, successor: string): Promise<void> {
  const message = `Run ${successor} took over what was left.`;
  const journal = await runner.open(earlier.id, { type: 'status', status: 'superseded', message });
  await journal.close();
}
