import { isApiError } from '@/lib/cluster/api-error';
import type { Ecosystems } from '@/lib/model/ecosystems';
import type { ToolCall } from '@/lib/model/tool-call';
import type { Plan } from '@/lib/plan/plan';
import { JOURNAL_FORMAT } from '@/lib/run/events';
import { execute } from '@/lib/run/execution';
import { InFlightLimit, MOST_IN_FLIGHT } from '@/lib/run/executor/in-flight-limit';
import { Journal } from '@/lib/run/journal/journal';
import { MemoryStore } from '@/lib/run/store';
import { VirtualClock } from '@/lib/sandbox/clocks/virtual-clock';
import { startSimulation, type Copy, type Simulation } from '@/lib/sandbox/simulation';
import { WatchedSource } from '@/lib/source/watched-source';

/** Who deletes, in the simulation's log of requests. */
export const ACTOR = 'rehearsal';

/** A full look costs as much as the plan is large, so a larger plan has them less often. */
const STEPS_PER_QUICK_LOOK = 50;
const SLICE_MS = 60_000;
/** Longer than a provider's longest back-off and a held Usage's poll together. */
const QUIET_MS = 120_000;

export interface Stage {
  clock: VirtualClock;
  simulation: Simulation;
  copy: Copy;
}

/** Plays one future on a fresh copy, and reads its result before the copy is thrown away. */
export async function onCopy<Result>(
  copy: Copy,
  now: number,
  play: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const clock = new VirtualClock(now);
  const simulation = await startSimulation({ clock, copy });
  try {
    return await play({ clock, simulation, copy });
  } finally {
    simulation.stop();
  }
}

/** The same executor as on a live cluster. */
export async function playPlan(stage: Stage, plan: Plan, ecosystems: Ecosystems): Promise<void> {
  const { clock, simulation } = stage;
  const cluster = simulation.connect(ACTOR, { batchesChanges: true });
  const source = await WatchedSource.open(cluster, clock, { ecosystems });
  await clock.runUntil(source.synced);
  const journal = new Journal(await new MemoryStore().open(plan.id), clock);
  await journal.append([{ type: 'started', format: JOURNAL_FORMAT, actor: ACTOR, plan }]);
  const execution = execute(source, journal, {
    // No controller falls behind in virtual time, so a narrow start would only cost more looks.
    inFlightLimit: new InFlightLimit(MOST_IN_FLIGHT),
    rehearsal: { quickLooks: Math.floor(plan.removes.length / STEPS_PER_QUICK_LOOK) },
  });
  await untilQuiet(stage, () => journal.run.status !== 'running');
  await clock.runUntil(execution.stop({ status: 'timed-out' }));
  source.close();
}

/** The tool alone, with nothing removed before it. */
export async function playPlainUninstall(
  { clock, simulation }: Stage,
  calls: readonly ToolCall[],
): Promise<void> {
  const { tools } = simulation.connect(ACTOR);
  // What it was refused shows in the simulation's log.
  for (const call of calls)
    await clock.runUntil(Promise.allSettled([tools?.run(call, new AbortController().signal)]));
}

/** kubectl sends one Background delete for each target, goes on past a refusal, and then only waits. */
export async function playPlainDelete(stage: Stage, { targets }: Pick<Plan, 'targets'>): Promise<void> {
  const cluster = stage.simulation.connect(ACTOR);
  for (const target of targets.filter(({ uid }) => uid !== undefined)) {
    await stage.clock.runUntil(
      cluster.delete(target, 'Background').catch((error: unknown) => {
        if (!isApiError(error)) throw error;
      }),
    );
  }
  await playNothing(stage);
}

/** Only what is already under way goes on. */
export function playNothing(stage: Stage): Promise<void> {
  return untilQuiet(stage, () => false);
}

async function untilQuiet({ clock, simulation, copy }: Stage, isOver: () => boolean): Promise<void> {
  const start = clock.now();
  for (;;) {
    if (await clock.runUntil(isOver, SLICE_MS)) return;
    // Only the copied objects count: what is made again can be removed and made again for ever.
    const lastChange = copy.objects.reduce(
      (latest, object) => Math.max(latest, simulation.history.of(object).at(-1)?.at ?? 0),
      start,
    );
    // The garbage collector doubles its delay, so its next try can be as far off as all that has passed.
    if (clock.now() - lastChange > QUIET_MS + (lastChange - start)) return;
  }
}
