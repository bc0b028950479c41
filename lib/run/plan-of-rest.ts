import type { Graph } from '@/lib/graph/graph';
import { atOnce } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import { driftOf } from '@/lib/plan/drift';
import { externalOf } from '@/lib/plan/external';
import type { Plan, Step } from '@/lib/plan/plan';
import { isOver, type Run } from './run';

/** What a stopped run has left to do, in the cluster as it is now. Drift blocks it. */
export function planOfRest(graph: Graph, run: Run): Plan {
  const { id, targets, select, selection, steps } = run;
  const { blockers, added } = atOnce(driftOf(graph, targets, indexSteps(steps)));
  const rest = [...steps.filter((step) => !isOver(step)), ...added];
  const present = rest.filter(({ ref }) => graph.get(ref.uid));
  const uids = new Set(present.map(({ ref }) => ref.uid));
  const asItIsNow = (step: Step): Step => {
    const resource = graph.get(step.ref.uid);
    const external = (resource && externalOf(graph, resource)) ?? step.external;
    return { ...step, external, waitsFor: step.waitsFor.filter(({ uid }) => uids.has(uid)) };
  };
  // An override was written into the steps that it was given for.
  const override = [...new Set(present.flatMap(({ overrides = [] }) => overrides))];
  return {
    id,
    cluster: run.cluster,
    targets,
    options: { select, ...(override.length > 0 && { override }) },
    selection,
    removes: present.map(asItIsNow),
    blockers,
    // The rehearsal finds these afresh.
    warnings: run.warnings.filter(({ code }) => code !== 'stuck' && code !== 'rehearsal'),
  };
}
