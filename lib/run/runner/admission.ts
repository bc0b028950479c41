import type { Graph } from '@/lib/graph/graph';
import { Problem } from '@/lib/model/problem';
import { label, type Ref } from '@/lib/model/ref';
import { indexSteps } from '@/lib/plan/describe';
import { driftOf } from '@/lib/plan/drift';
import type { Blocker, Plan, Step } from '@/lib/plan/plan';
import type { ClusterSource } from '@/lib/source/source';
import { missingPermissions } from '../permissions';
import { isUnfinished, type Run } from '../run';
import { remainingSteps } from '../unfinished';

/** What has to hold before a run starts, goes on or is cancelled. */

/** One person may hand another a plan, and it is the starter's rights that count. */
export async function withRightsOf({ cluster, identity }: ClusterSource, plan: Plan): Promise<Plan> {
  const forbidden = await missingPermissions(cluster, identity.user, plan.removes);
  return { ...plan, blockers: [...plan.blockers.filter(({ code }) => code !== 'forbidden'), ...forbidden] };
}

export function refuseIfBlocked([first, ...others]: readonly Blocker[], heading: string): void {
  if (!first) return;
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  throw new Problem('blocked', `${heading}: ${first.message}${more}`, first.hint);
}

export function refuseIfDrifted(graph: Graph, targets: readonly Ref[], steps: readonly Step[]): void {
  const { blockers } = driftOf(graph, targets, indexSteps(steps));
  refuseIfBlocked(blockers, 'The cluster has changed since the review');
}

/** Two runs must not work on one object at once. */
export function refuseIfShared(graph: Graph, runs: readonly Run[], steps: readonly Step[]): void {
  const overlap = overlapWith(graph, runs, steps);
  if (overlap) throw overlap;
}

export function overlapWith(graph: Graph, runs: readonly Run[], steps: readonly Step[]): Problem | undefined {
  const wanted = indexSteps(steps);
  for (const run of runs.filter(({ status }) => status === 'running')) {
    const shared = remainingSteps(graph, run).find(({ ref }) => wanted.has(ref.uid));
    if (!shared) continue;
    const message = `${label(shared.ref)} is already being torn down by run ${run.id}.`;
    return new Problem('conflict', message, `Follow that run at /runs/${run.id}.`);
  }
  return undefined;
}

/** The stopped runs that these steps take over in full. */
export function supersededBy(graph: Graph, runs: readonly Run[], steps: readonly Step[]): Run[] {
  const planned = indexSteps(steps);
  return runs.filter((run) => {
    const left = isUnfinished(run.status) ? remainingSteps(graph, run) : [];
    return left.length > 0 && left.every(({ ref }) => planned.has(ref.uid));
  });
}
