import type { Cause } from '@/lib/diagnose/cause';
import { isNeglected } from '@/lib/diagnose/causes/controller-missing';
import { createdAt } from '@/lib/diagnose/evidence/timing';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { dryRunOfRelease } from '@/lib/diagnose/remedies/look-at';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { compareRefs, typeKey } from '@/lib/model/ref';
import { finalizersOf, holds, type Resource } from '@/lib/model/resource';
import { specOf } from '../fields';
import { MUTATORS } from '../pod-mutators';

const JOB_TRACKING = 'batch.kubernetes.io/job-tracking';

/** Those that came or changed after the Pod was made. What an older one adds, the Pod has had from the start. */
export function mutatorsOf(graph: Graph, pod: Resource): Resource[] {
  if (typeKey(pod.ref) !== 'Pod' || finalizersOf(pod).length === 0) return [];
  const isNewer = (policy: Resource): number => Number(createdAt(policy) > createdAt(pod));
  return [...MUTATORS.keys()]
    .flatMap((type) => graph.all(by.type(type)))
    .filter(
      (one) => specOf(one).changesPods && (one.ref.namespace ?? pod.ref.namespace) === pod.ref.namespace,
    )
    .filter((one) => isNewer(one) || (one.metadata.generation ?? 1) > 1)
    .sort((a, b) => isNewer(b) - isNewer(a) || compareRefs(a.ref, b.ref));
}

/** Most of a Pod's spec cannot change, so a webhook that adds to it on an update makes every update invalid. */
export const podMutated: Cause = (pod, diagnosis) => {
  const { graph, webhooks } = diagnosis;
  const { ref } = pod;
  if (typeKey(ref) !== 'Pod' || finalizersOf(pod).length === 0 || !isNeglected(pod, diagnosis)) return [];
  const mutating = webhooks
    .askedAbout('UPDATE', pod)
    .filter(({ object }) => object.kind === 'MutatingWebhookConfiguration');
  const [policy] = mutating.length > 0 ? mutatorsOf(graph, pod) : [];
  // The Job controller has no cleanup that could fail, which leaves only its update.
  const aimed = holds(pod, JOB_TRACKING)
    ? mutating.find(({ rules }) => rules.some(({ resources }) => resources?.includes('pods')))
    : undefined;
  const cause = (policy ?? aimed?.object)?.ref;
  if (!cause) return [];
  const wording = {
    id: 'pass-admission',
    title: msg`Limit ${cause} to the operation CREATE for Pods`,
    consequence:
      'New Pods are changed as before, and the finalizer can then be removed. If its controller does not try again, remove it by hand. The dry run shows the refusal. If it passes already, only remove the finalizer.',
  };
  return [
    {
      code: 'admission-refused',
      certainty: 'likely',
      cause,
      summary: msg`${ref} keeps its finalizer, and ${cause} ${policy ? 'changes the spec of' : 'may change'} Pods on every update. A Pod's spec is immutable, so the API server likely rejects each update that would remove the finalizer.`,
      proof: [
        { ref, note: 'needs an update to lose its finalizer' },
        { ref: cause, note: 'likely makes that update invalid' },
      ],
      remedies: (judged) => [
        instructions(wording, [dryRunOfRelease(ref), kubectl('edit', ...target(cause))]),
        ...removeEachFinalizer(graph, judged),
      ],
    },
  ];
};
