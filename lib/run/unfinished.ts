import type { Graph } from '@/lib/graph/graph';
import { groupBy } from '@/lib/model/group-by';
import { nameKey, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { atOnce } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import { changedFates, driftOf } from '@/lib/plan/drift';
import { wasOrphanedSince } from '@/lib/plan/orphaned';
import { isOver, isUnfinished, type Run, type RunStep } from './run';

/** How a new request relates to runs that stopped with work left. */

/** The steps that are not known to be gone. */
export function remainingSteps(graph: Graph, { steps }: Run): RunStep[] {
  return steps.filter((step) => !isOver(step) && !graph.isGone(step.ref));
}

/** Once a target is gone, the journal may be the only thing that still knows what belonged to it. */
export function remainsOfTarget(graph: Graph, runs: readonly Run[], target: Ref): Resource[] {
  return runs
    .filter(({ status }) => isUnfinished(status))
    .flatMap((run) => [...familyOf(graph, run, target)])
    .flatMap((uid) => graph.get(uid) ?? []);
}

/** A selector no longer finds a target that is gone, though what it left behind may still be stuck. */
export function unfinishedTargets(graph: Graph, runs: readonly Run[], selection: string): Ref[] {
  return runs
    .filter((run) => isUnfinished(run.status) && run.selection === selection)
    .flatMap((run) => targetsWithWorkLeft(graph, run))
    .filter((target) => !graph.find(target));
}

/**
 * The run to go on with, when the same teardown is asked for again after some of its targets have gone.
 * With all targets present a fresh plan says more, and adopts the pauses.
 */
export function resumableFor(graph: Graph, runs: readonly Run[], targets: readonly Ref[]): Run | undefined {
  if (targets.every((target) => graph.find(target))) return undefined;
  const wanted = targets.map((target) => graph.find(target)?.ref ?? target);
  return runs
    .filter(({ status }) => isUnfinished(status))
    .find((run) => {
      const known = [...run.targets, ...run.steps.map(({ ref }) => ref)];
      const coversRequest = wanted.every((target) => known.some((ref) => isSame(ref, target)));
      const rest = remainingSteps(graph, run);
      if (!coversRequest || rest.length === 0 || atOnce(changedFates(graph, rest)).length > 0) return false;
      // Resuming must not delete more than was asked for this time.
      const isAllWanted = targetsWithWorkLeft(graph, run).every((ref) =>
        wanted.some((target) => isSame(ref, target)),
      );
      // What has changed needs a fresh plan. What cannot be seen would only be missing from one.
      return (
        isAllWanted &&
        atOnce(driftOf(graph, run.targets, indexSteps(run.steps))).blockers.every(
          ({ code }) => code === 'unread',
        )
      );
    });
}

/** A target that was absent from the start has no step, so all that no other target has counts as its own. */
export function stepsByTarget(run: Run): Map<Ref, readonly RunStep[]> {
  const children = groupBy(run.steps, ({ parent }) => parent);
  const named = groupBy(run.steps, ({ ref }) => nameKey(ref));
  const families = run.targets.map((target) => {
    const family = new Set(named.get(nameKey(target))?.filter(({ ref }) => isSame(ref, target)));
    for (const { ref } of family) for (const child of children.get(ref.uid) ?? []) family.add(child);
    return [target, [...family]] as const;
  });
  const claimed = new Set(families.flatMap(([, steps]) => steps));
  const rest = run.steps.filter((step) => !claimed.has(step));
  const hadLeftovers = (target: Ref): boolean =>
    !run.warnings.some(
      ({ code, subject }) => code === 'absent' && subject && nameKey(subject) === nameKey(target),
    );
  return new Map(
    families.map(([target, steps]) => [target, steps.length === 0 && hadLeftovers(target) ? rest : steps]),
  );
}

function targetsWithWorkLeft(graph: Graph, run: Run): Ref[] {
  const remaining = new Set(remainingSteps(graph, run));
  return [...stepsByTarget(run)]
    .filter(([, steps]) => steps.some((step) => remaining.has(step)))
    .map(([target]) => target);
}

function familyOf(graph: Graph, run: Run, target: Ref): Set<string> {
  const byUid = indexSteps(run.steps);
  const steps = run.steps.filter((step) => {
    const resource = graph.get(step.ref.uid);
    return !resource || !wasOrphanedSince(step, resource, byUid);
  });
  const family = new Set(steps.filter(({ ref }) => isSame(ref, target)).map(({ ref }) => ref.uid));
  for (let size = 0; size !== family.size;) {
    size = family.size;
    for (const { ref, parent } of steps) if (parent && family.has(parent)) family.add(ref.uid);
  }
  return family;
}

function isSame(known: Ref, wanted: Ref): boolean {
  return nameKey(known) === nameKey(wanted) && (!wanted.uid || wanted.uid === known.uid);
}
