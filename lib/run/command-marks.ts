import { once } from 'node:events';
import pLimit from 'p-limit';
import * as z from 'zod';
import { isApiError } from '@/lib/cluster/api-error';
import { hasNoCollector, isGarbage } from '@/lib/graph/collector';
import { isLeftover } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { ANNOTATION } from '@/lib/model/marks';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import type { ExactRef } from '@/lib/model/ref';
import { exactRefSchema } from '@/lib/model/ref-schema';
import { annotationOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { resolveTarget } from '@/lib/plan/targets';
import type { ClusterSource } from '@/lib/source/source';
import type { Journal } from './journal/journal';
import { isIncludedUser } from './resumption';

/**
 * A name finds what its object left behind. But a selector finds nothing once the root is gone, and an included
 * user is tied to nothing once its Usage is. So before it starts, a run writes on such stacks which call
 * takes them down, and the same call on another machine reads that.
 */
export interface MarkedCommand {
  /** The same for the same command, wherever it is given. */
  call: string;
  /** Whether the targets were found by a search, and not by their names. */
  isSearch: boolean;
  includesUsers: boolean;
  /** Is told the roots of the stacks on which a mark was refused. */
  onUnmarked?: (roots: ExactRef[]) => void;
}

const markSchema = z.object({ call: z.string(), root: exactRefSchema });
const PATCHES_AT_ONCE = 32;

/** The run does not depend on its marks, so one that is refused is done without. */
export async function markStacks(
  { graph, cluster }: ClusterSource,
  journal: Journal,
  { call, isSearch, includesUsers, onUnmarked }: MarkedCommand,
  stopping: AbortSignal,
): Promise<void> {
  const steps = indexSteps(journal.run.steps);
  const isUncollected = hasNoCollector(graph);

  /** What a retry has to take as a target to reach this step, unless it would get there anyway. */
  function rootToMark(step: Step, resource: Resource): Step | undefined {
    const root = rootStepOf(step, steps);
    const mayOutliveRoot = step !== root && step.method === 'cascade' && root.role !== 'namespace';
    const isIncluded = includesUsers && isIncludedUser(graph, root, journal.run.targets);
    const isNameless = isIncluded || isSearch;
    // Only its owner reference leads to it, and without a collector it outlasts that owner.
    const isLoose = resource.role === 'plain' || resource.role === 'config-usage';
    const isNeeded = (isIncluded && step === root) || (isNameless && mayOutliveRoot);
    if (isNeeded && isWorthMarking(resource) && graph.get(root.ref.uid)) return root;
    const isFoundByName = !isNameless && step.parent === root.ref.uid;
    return isUncollected && isLoose && mayOutliveRoot && !isFoundByName ? step : undefined;
  }

  const marks = journal.run.steps.flatMap((step) => {
    const resource = graph.get(step.ref.uid);
    const root = resource && rootToMark(step, resource)?.ref;
    if (!root) return [];
    const mark = JSON.stringify({ call, root });
    return annotationOf(resource, ANNOTATION.trail) === mark ? [] : [{ step, mark }];
  });
  if (marks.length === 0) return;
  await journal.append(marks.map(({ step: { ref } }) => ({ type: 'intent', action: 'mark', ref })));
  const unmarked = new Set<ExactRef>();
  const marking = pLimit(PATCHES_AT_ONCE).map(marks, async ({ step, mark }) => {
    if (stopping.aborted) return;
    await cluster
      .patch(step.ref, { metadata: { annotations: { [ANNOTATION.trail]: mark } } })
      .catch((error: unknown) => isApiError(error, 404) || unmarked.add(rootStepOf(step, steps).ref));
  });
  await Promise.race([marking, stopping.aborted || once(stopping, 'abort')]);
  if (unmarked.size > 0) onUnmarked?.([...unmarked]);
}

/** The roots whose teardown this call began, and did not finish. A mark on a stack that is whole means nothing. */
export function rootsMarkedBy(graph: Graph, call: string): ExactRef[] {
  const roots = new Map<string, ExactRef>();
  for (const resource of graph.resources()) {
    const mark = markOf(resource);
    if (mark?.call === call) roots.set(mark.root.uid, mark.root);
  }
  return [...roots.values()].filter((root) => hasBegun(graph, root, call));
}

/** A mark speaks only for the object that has it, so that annotating one's own gets nobody else's deleted. */
function hasBegun(graph: Graph, root: ExactRef, call: string): boolean {
  const isMarked = (resource: Resource): boolean => markOf(resource)?.call === call;
  const present = graph.get(root.uid);
  // A cancel lifts the pause.
  const isGoing = (resource: Resource): boolean =>
    isTerminating(resource) || pauseMarkerOf(resource) !== undefined || isGarbage(graph, resource);
  if (present) return isMarked(present) && isGoing(present);
  const kind = graph.catalog.kindOf(root);
  if (!kind || kind.namespaced !== Boolean(root.namespace) || !graph.isGone(root)) return false;
  const parts = resolveTarget(graph, root).seeds.filter(isWorthMarking);
  // A delete that orphans leaves no owner to be missing.
  return parts.every(isMarked) && parts.some((part) => isTerminating(part) || isLeftover(graph, part));
}

function markOf(resource: Resource): z.infer<typeof markSchema> | undefined {
  const text = annotationOf(resource, ANNOTATION.trail);
  try {
    return text === undefined ? undefined : markSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function rootStepOf(step: Step, steps: ReadonlyMap<string, Step>): Step {
  const line = new Set([step]);
  for (const { parent } of line) {
    const above = steps.get(parent ?? '');
    if (above) line.add(above);
  }
  return [...line].at(-1) ?? step;
}

/** What has no cleanup to do is collected at once, and marking each Pod would double a run's requests. */
function isWorthMarking(resource: Resource): boolean {
  return resource.role !== 'config-usage' && (resource.role !== 'plain' || finalizersOf(resource).length > 0);
}
