import type { Cause, Verdict } from '@/lib/diagnose/cause';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { Remedy } from '@/lib/diagnose/finding';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg } from '@/lib/model/message';
import { hasFinished } from '@/lib/model/pods';
import { typeKey, type Ref } from '@/lib/model/ref';
import { conditionOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { listOf } from '@/lib/model/wording';
import { statusOf } from '../fields';
import { nodeNamed } from '../nodes';
import { nextStepOf } from './next-step';

/** A Pod that has not stopped waits for a dead kubelet, whatever its finalizers or its last Event say. */
export const kubeletDown: Cause = (pod, diagnosis) => {
  const name = pod.spec?.nodeName;
  const isStopped = hasFinished(pod) && finalizersOf(pod).length > 0;
  if (!name || isStopped) return [];
  const isGone = diagnosis.absence.of(diagnosis.graph.resolve(nodeNamed(name)));
  return isGone || isNodeDown(name, diagnosis) ? judge(pod, diagnosis) : [];
};

/** A Pod needs no finalizer to hang: it stays until its node's kubelet confirms that it has stopped. */
export const kubeletSilent: Cause = (pod, diagnosis) =>
  finalizersOf(pod).length > 0 ? [] : judge(pod, diagnosis);

export function isNodeDown(name: string, { graph }: Diagnosis): boolean {
  const node = graph.find(nodeNamed(name));
  const ready = node && conditionOf(node, 'Ready');
  return ready !== undefined && ready.status !== 'True';
}

function judge(pod: Resource, diagnosis: Diagnosis): Verdict[] {
  const { graph, absence, timing } = diagnosis;
  const name = pod.spec?.nodeName;
  if (!name || typeKey(pod.ref) !== 'Pod') return [];
  // A Pod's deletionTimestamp is the end of its grace period.
  const isPast = timing.hasLasted(pod.metadata.deletionTimestamp, PATIENCE.controller);
  const isCutOff =
    isNodeDown(name, diagnosis) && timing.hasLasted(statusOf(pod).shutdown?.since, PATIENCE.drain);
  if (!isPast && !isCutOff) return [];
  const end = graph.resolve(nodeNamed(name));
  const node = graph.get(end.id);
  const ready = node && conditionOf(node, 'Ready');
  const isDown = node ? isNodeDown(name, diagnosis) : absence.of(end) !== undefined;
  if (ready && !isDown) return [unfinished(pod, end.ref, diagnosis)];
  const note = isDown ? (node ? 'is not ready' : 'is gone') : 'has not confirmed that the Pod has stopped';
  const finalizers = isDown && !node ? finalizersOf(pod) : [];
  const hold =
    finalizers.length > 0
      ? ` Kubernetes removes such a Pod by itself, so it stays only because nothing removes ${listOf(finalizers)}.`
      : '';
  return [
    {
      code: 'controller-missing',
      certainty: isDown && node ? 'certain' : 'likely',
      cause: end.ref,
      summary: msg`${pod.ref} ${isPast ? 'is past its grace period' : 'has not stopped'}, and ${end.ref} ${note}.${hold}`,
      proof: [
        { ref: pod.ref, note: 'waits for its kubelet' },
        { ref: end.ref, note },
      ],
      reporter: end.ref,
      message: isDown ? ready?.message : undefined,
      remedies: (pods) => [
        // With the Node gone, no kubelet will report that the containers have stopped, which a finalizer may wait for.
        ...(isDown && !node ? removeEachFinalizer(graph, pods) : []),
        ...(isDown && (!node || isTerminating(node))
          ? [
              abandon(
                pods,
                node ? 'is being deleted already and waits for its Pods' : 'is gone and has left its Pods',
              ),
            ]
          : [ready?.status === 'False' ? mendNode(end.ref) : checkNode(end.ref), force(pods)]),
      ],
    },
  ];
}

/** The kubelet works, and tells only its log which step fails. How far the containers have got narrows that down. */
function unfinished(pod: Resource, node: Ref, { reports }: Diagnosis): Verdict {
  const { ref } = pod;
  const { fault, remedy } = nextStepOf(pod, node);
  return {
    code: 'pod-cleanup-failed',
    certainty: 'likely',
    cause: node,
    summary: msg`${ref} is past its grace period although ${node} is ready, so the kubelet there likely ${fault}.`,
    proof: [
      { ref, note: 'waits for its kubelet' },
      { ref: node, note: 'is ready, but has not finished removing the Pod' },
    ],
    message: reports.complaintsAbout(pod).find(({ isLogged }) => isLogged)?.message,
    remedies: (pods) => [remedy, force(pods)],
  };
}

/** To delete the Node again changes nothing. */
function abandon(pods: Resource[], state: string): Remedy {
  const remedy = force(
    pods,
    `The Node ${state}, which only a working kubelet removes. If the machine still runs, the Pod's containers may go on writing to its volumes when a replacement starts.`,
  );
  return { ...remedy, title: 'Make sure that the machine is off, then remove the Pod without waiting' };
}

/** Only a kubelet that runs sets `Ready` to false. For one that is silent it is unknown. */
function mendNode(node: Ref): Remedy {
  const wording = {
    id: 'revive',
    title: 'Get the kubelet working again: it runs, and says what is wrong on its node',
    consequence:
      'That is usually the container runtime or the network plugin, so restart that, or reboot the machine. Its terminating Pods are then removed.',
  };
  return instructions(wording, [describe(node)]);
}

export function checkNode(node: Ref): Remedy {
  const wording = {
    id: 'revive',
    title: 'Get the kubelet working again, or delete the Node if its machine is gone',
    consequence:
      'Either way, its terminating Pods are then removed. If the machine is off and will come back, the taint node.kubernetes.io/out-of-service does the same, and frees their volumes.',
  };
  return instructions(wording, [describe(node)]);
}

export function force(
  pods: Resource[],
  consequence = 'Its containers may still be running, and writing to its volumes, when a replacement starts.',
): Remedy {
  const wording = { id: 'force', title: 'Remove the Pod without waiting', consequence };
  const commands = pods.map(({ ref }) => kubectl('delete', ...target(ref), '--grace-period=0', '--force'));
  return { ...instructions(wording, commands), type: 'remove-finalizer' };
}
