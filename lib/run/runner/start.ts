import { Problem } from '@/lib/model/problem';
import type { Plan } from '@/lib/plan/plan';
import { JOURNAL_FORMAT } from '../events';
import type { RunOptions } from '../execution';
import { isUnfinished, type Run } from '../run';
import { refuseIfBlocked, refuseIfDrifted, refuseIfShared, supersededBy, withRightsOf } from './admission';
import type { Runner } from './runner';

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

async function supersede(runner: Runner, earlier: Run, successor: string): Promise<void> {
  const message = `Run ${successor} took over what was left.`;
  const journal = await runner.open(earlier.id, { type: 'status', status: 'superseded', message });
  await journal.close();
}
