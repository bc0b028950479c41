import type { Cause, Verdict } from '@/lib/diagnose/cause';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { Remedy } from '@/lib/diagnose/finding';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { annotationOf, conditionOf, isTerminating, type Resource } from '@/lib/model/resource';
import { specOf, statusOf } from '../fields';
import { budgetsOf, drainOf } from '../nodes';
import { notEvicted, type Obstacle } from './not-evicted';

/** A drain evicts each Pod, and tries for ever if an eviction is refused. */
export const drainBlocked: Cause = (resource, diagnosis) => {
  const { graph, timing, reports } = diagnosis;
  const drain = drainOf(resource, diagnosis);
  if (!drain || !timing.hasStalled(resource.metadata.deletionTimestamp, PATIENCE.drain)) return [];
  const staying = drain.pods.filter((pod) => !isTerminating(pod));
  const known = staying.flatMap((pod) => markOn(pod, drain.stoppedBy) ?? budgetOver(pod, graph) ?? []);
  // Pods are evicted in turns, so the rest may be waiting for one that is on its way.
  const unexplained =
    staying.length === drain.pods.length
      ? staying.slice(0, 1).map((pod) => notEvicted(pod, resource, diagnosis))
      : [];

  return (known.length > 0 ? known : unexplained).map(({ pod, culprit, note, remedy }): Verdict => {
    const { ref } = culprit ?? pod;
    return {
      code: 'drain-blocked',
      certainty: known.length > 0 ? 'certain' : 'likely',
      cause: ref,
      summary: msg`${drain.node.ref} cannot be drained, because ${ref} ${note}.`,
      proof: [
        { ref: resource.ref, note: 'waits for its Pods to be evicted' },
        ...(culprit
          ? [{ ref: pod.ref, note: known.length > 0 ? 'cannot be evicted' : 'has not been evicted' }]
          : []),
        { ref, note },
      ],
      message: reports.complaintsAbout(resource)[0]?.message,
      remedies: () => [remedy, deleteInstead(pod)],
    };
  });
};

function markOn(pod: Resource, annotations: readonly string[]): Obstacle | undefined {
  const mark = annotations.find((key) => annotationOf(pod, key) === 'true');
  if (!mark) return undefined;
  const wording = {
    id: 'allow-eviction',
    title: 'Remove the annotation, once the Pod can be interrupted',
    consequence: 'The Pod is evicted, and the drain goes on. Work that it has not finished is lost.',
  };
  const remedy = instructions(wording, [kubectl('annotate', ...target(pod.ref), `${mark}-`)]);
  return { pod, note: `has the annotation ${mark}`, remedy };
}

function budgetOver(pod: Resource, graph: Graph): Obstacle | undefined {
  // The API server evicts a Pod that has not started whatever its budget says.
  const [budget, second] = pod.status?.phase === 'Pending' ? [] : budgetsOf(graph, pod);
  if (!budget) return undefined;
  const consequence = 'The Pod is then evicted, and the drain goes on.';
  if (second) {
    const wording = {
      id: 'relax-budget',
      title: 'Make only one disruption budget select the Pod',
      consequence,
    };
    const note = msg`selects ${pod.ref}, as ${second.ref} does, and no Pod with two budgets can be evicted`;
    return {
      pod,
      culprit: budget,
      note,
      remedy: instructions(wording, [describe(budget.ref), describe(second.ref)]),
    };
  }
  if (statusOf(budget).disruptionsAllowed !== 0) return undefined;
  const isUnready = conditionOf(pod, 'Ready')?.status === 'False';
  if (isUnready && specOf(budget).unhealthyPodEvictionPolicy === 'AlwaysAllow') return undefined;
  const { why, title } = wayPast(budget, isUnready);
  const commands = [describe(budget.ref), kubectl('edit', ...target(budget.ref))];
  const remedy = instructions({ id: 'relax-budget', title, consequence }, commands);
  return { pod, culprit: budget, note: msg`does not allow ${pod.ref} to be evicted${why}`, remedy };
}

/** Another replica helps only if the budget can be met at all. */
function wayPast(budget: Resource, isUnready: boolean): { why: string; title: string } {
  if (conditionOf(budget, 'DisruptionAllowed')?.reason === 'SyncFailed')
    return {
      why: ', since it cannot work out how many Pods there should be',
      title:
        'Give the disruption budget a whole number as minAvailable, or make it select only Pods of a workload that scales',
    };
  if (specOf(budget).allowsNone)
    return {
      why: ', however many replicas are ready',
      title: 'Relax the disruption budget, so that one Pod may be unavailable',
    };
  const title = isUnready
    ? 'Get its Pods ready, or relax the disruption budget with unhealthyPodEvictionPolicy: AlwaysAllow'
    : 'Add a ready replica, or relax the disruption budget';
  return { why: '', title };
}

function deleteInstead({ ref }: Resource): Remedy {
  const wording = {
    id: 'delete-pod',
    title: msg`Delete ${ref} instead of evicting it`,
    consequence: 'This gets past what protects the Pod, so what it serves can be down until it is replaced.',
  };
  return instructions(wording, [kubectl('delete', ...target(ref), '--wait=false')]);
}
