import type { Graph } from '@/lib/graph/graph';
import { about, aside, msg, refsOf } from '@/lib/model/message';
import { Problem } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';
import { indexSteps } from '@/lib/plan/describe';
import { changedFates, driftOf } from '@/lib/plan/drift';
import type { Blocker, Plan, Step } from '@/lib/plan/plan';
import type { ClusterSource } from '@/lib/source/source';
import { withGraphNow } from '../graph-now';
import { missingPermissions } from '../permissions';
import { isUnfinished, type Run } from '../run';
import { underWay } from '../under-way';
import { remainingSteps } from '../unfinished';

/** What has to hold before a run starts, goes on or is cancelled. */

const CHANGED = 'The cluster has changed since the review';

/** One person may hand another a plan, and it is the starter's rights that count. */
export async function withRightsOf({ cluster, identity }: ClusterSource, plan: Plan): Promise<Plan> {
  const forbidden = await missingPermissions(cluster, identity.user, plan.removes);
  return { ...plan, blockers: [...plan.blockers.filter(({ code }) => code !== 'forbidden'), ...forbidden] };
}

export function refuseIfBlocked([first, ...others]: readonly Blocker[], heading: string): void {
  if (!first) return;
  const concerned = others.flatMap(({ message }) => refsOf(message));
  const more = others.length > 0 ? aside(about(concerned, ` (and ${others.length} more)`)) : '';
  throw new Problem('blocked', msg`${heading}: ${first.message}${more}`, first.hint);
}

export async function refuseIfDrifted(
  source: ClusterSource,
  targets: readonly Ref[],
  steps: readonly Step[],
): Promise<void> {
  const { blockers } = await withGraphNow(source, steps.length, (graph) =>
    driftOf(graph, targets, indexSteps(steps)),
  );
  refuseIfBlocked(blockers, CHANGED);
}

export async function refuseIfFatesChanged(source: ClusterSource, steps: readonly Step[]): Promise<void> {
  refuseIfBlocked(await withGraphNow(source, steps.length, (graph) => changedFates(graph, steps)), CHANGED);
}

/** Two runs must not work on one object at once. */
export function refuseIfShared(graph: Graph, runs: readonly Run[], steps: readonly Step[]): void {
  const wanted = indexSteps(steps);
  for (const run of runs.filter(({ status }) => status === 'running')) {
    const shared = remainingSteps(graph, run).find(({ ref }) => wanted.has(ref.uid));
    const { id, actor, startedAt: since } = run;
    if (shared) throw underWay(shared.ref, { run: id, actor, since }, `Follow that run at /runs/${id}.`);
  }
}

/** The stopped runs that these steps take over in full. */
export function supersededBy(graph: Graph, runs: readonly Run[], steps: readonly Step[]): Run[] {
  const planned = indexSteps(steps);
  return runs.filter((run) => {
    const left = isUnfinished(run.status) ? remainingSteps(graph, run) : [];
    return left.length > 0 && left.every(({ ref }) => planned.has(ref.uid));
  });
}
