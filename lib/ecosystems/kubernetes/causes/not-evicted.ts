import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { namespaceNamed } from '@/lib/diagnose/evidence/absence';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { createdAt } from '@/lib/diagnose/evidence/timing';
import { runningControllerOf } from '@/lib/diagnose/finalizers/likely-controller';
import type { Remedy } from '@/lib/diagnose/finding';
import { describe, kubectl, restart, target } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { selects, webhooksIn } from '@/lib/graph/webhooks';
import type { Webhook } from '@/lib/model/kept-fields';
import { msg, type Message } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { BUDGET } from '../fields';

export interface Obstacle {
  pod: Resource;
  /** What keeps the Pod from being evicted, unless that is the Pod itself. */
  culprit?: Resource;
  /** Completes a sentence that starts with the culprit or the Pod. */
  note: Message;
  remedy: Remedy;
}

/** No budget and no annotation protects the Pod, which leaves its coming back, a webhook, and the drainer itself. */
export function notEvicted(pod: Resource, drained: Resource, diagnosis: Diagnosis): Obstacle {
  return (
    comesBack(pod, drained) ??
    evictionWebhook(pod, diagnosis.graph) ??
    drainerStalled(pod, drained, diagnosis) ??
    unexplained(pod)
  );
}

function comesBack(pod: Resource, { metadata }: Resource): Obstacle | undefined {
  if (!(createdAt(pod) > Date.parse(metadata.deletionTimestamp ?? ''))) return undefined;
  const wording = {
    id: 'keep-off-node',
    title: 'Keep its workload off the node: narrow its tolerations, or take away its nodeName',
    consequence: 'Its Pods are replaced, and the next one starts elsewhere. The drain then ends.',
  };
  const note = 'was made after the drain began, so it likely comes back to the node each time it is evicted';
  return { pod, note, remedy: instructions(wording, [describe(pod.ref)]) };
}

/** A rule for `pods`, or for `*`, does not cover a subresource. */
const EVICTIONS = ['pods/eviction', 'pods/*', '*/eviction', '*/*'];

function judgesEvictions({ rules = [], failurePolicy }: Webhook): boolean {
  return rules.some(({ operations = [], apiGroups = [], resources = [] }) => {
    // A policy engine that sees every kind and fails open is seldom to blame.
    if (failurePolicy === 'Ignore' && resources.some((one) => one.startsWith('*'))) return false;
    return (
      operations.some((one) => one === 'CREATE' || one === '*') &&
      apiGroups.some((one) => one === '' || one === '*') &&
      resources.some((one) => EVICTIONS.includes(one))
    );
  });
}

function evictionWebhook(pod: Resource, graph: Graph): Obstacle | undefined {
  const home = graph.find(namespaceNamed(pod.ref.namespace ?? ''));
  const covers = ({ namespaceSelector }: Webhook): boolean =>
    !home || !namespaceSelector || selects(namespaceSelector, home);
  const culprit = webhooksIn(graph).find(
    ({ webhook }) => judgesEvictions(webhook) && covers(webhook),
  )?.configuration;
  if (!culprit) return undefined;
  const wording = {
    id: 'pass-admission',
    title: msg`Get the operator behind ${culprit.ref} to move the Pod, or exempt the Pod from that webhook`,
    consequence:
      "Such a webhook refuses an eviction until its operator has moved the Pod safely, and that operator's log says what it waits for. An exempt Pod is evicted without that care.",
  };
  const remedy = instructions(wording, [describe(pod.ref), kubectl('edit', ...target(culprit.ref))]);
  return { pod, culprit, note: msg`is asked about evictions, and likely refuses that of ${pod.ref}`, remedy };
}

function drainerStalled(pod: Resource, drained: Resource, diagnosis: Diagnosis): Obstacle | undefined {
  const { graph, reports, absence } = diagnosis;
  const knowsBudgets = graph.catalog.isComplete
    ? absence.coversCluster({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget' })
    : graph.all(by.type(BUDGET)).length > 0;
  const culprit = runningControllerOf(drained, diagnosis)?.workload;
  if (!culprit || !knowsBudgets || reports.find(drained, PHRASES.budgetRefuses)) return undefined;
  const wording = {
    id: 'restart',
    title: msg`Restart ${culprit.ref}`,
    consequence:
      'It starts the drain afresh and evicts the Pods, and carries out every other delete that is pending. If they still stay, delete them.',
  };
  const note = msg`has likely stalled: it runs but has not evicted ${pod.ref}, which no disruption budget, annotation or webhook protects`;
  return { pod, culprit, note, remedy: instructions(wording, [restart(culprit.ref)]) };
}

function unexplained(pod: Resource): Obstacle {
  const wording = {
    id: 'investigate',
    title: 'Relax what refuses the eviction, or else restart the controller that drains',
    consequence:
      'Look for a disruption budget, or a webhook for pods/eviction. If there is neither, the controller has stalled.',
  };
  const commands = [
    kubectl('get', 'poddisruptionbudgets', '-n', pod.ref.namespace ?? ''),
    kubectl('get', 'validatingwebhookconfigurations'),
  ];
  return { pod, note: 'has not been evicted', remedy: instructions(wording, commands) };
}
