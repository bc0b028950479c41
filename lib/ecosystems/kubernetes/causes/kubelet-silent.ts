import type { Cause, Verdict } from '@/lib/diagnose/cause';
import { isNeglected } from '@/lib/diagnose/causes/controller-missing';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { Remedy } from '@/lib/diagnose/finding';
import { describe, kubectl, target } from '@/lib/diagnose/remedies/commands';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { confirmGone } from '@/lib/diagnose/remedies/past-restoring';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { isBuiltIn } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { hasFinished } from '@/lib/model/pods';
import { typeKey, type Ref } from '@/lib/model/ref';
import { conditionOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { listOf } from '@/lib/model/wording';
import { statusOf } from '../fields';
import { hasStopped, nodeNamed } from '../nodes';

export const MOUNT_FAULTS =
  'The usual causes are a mount that another process keeps busy, a file server that is gone, and a subPath that cannot be cleaned up. To unmount that path by hand, with umount -l, gets past each.';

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

/** An object that lives on one node is cleaned up by an agent there. */
export const agentGone: Cause = (resource, diagnosis) => {
  const { graph, absence } = diagnosis;
  const { ref, spec } = resource;
  if (!spec?.nodeName || isBuiltIn(ref) || !isNeglected(resource, diagnosis)) return [];
  const node = graph.resolve(nodeNamed(spec.nodeName));
  const isGone = absence.of(node) !== undefined;
  if (!isGone && !isNodeDown(spec.nodeName, diagnosis)) return [];
  const note = isGone ? 'is gone' : 'is not ready';
  return [
    {
      code: 'controller-missing',
      certainty: 'likely',
      cause: node.ref,
      summary: msg`${ref} is likely cleaned up by an agent on ${node.ref}, which ${note}.`,
      proof: [
        { ref, note: 'lives on one node' },
        { ref: node.ref, note },
      ],
      remedies: (judged) => [
        isGone ? confirmGone(graph, judged) : checkNode(node.ref),
        ...removeEachFinalizer(graph, judged),
      ],
    },
  ];
};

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

/** The kubelet works, and tells only its log which step fails. */
function unfinished(pod: Resource, node: Ref, { reports }: Diagnosis): Verdict {
  const { ref } = pod;
  const wording = {
    id: 'mend',
    title: msg`Read the kubelet's log on ${node}, and clear what it fails on`,
    consequence: `Search the log for the Pod's name and UID. ${hasStopped(pod) ? MOUNT_FAULTS : 'The usual causes are a mount that another process keeps busy, and a container that the runtime cannot kill.'} The kubelet tries again by itself. If the log shows no more tries, restart the kubelet.`,
  };
  return {
    code: 'pod-cleanup-failed',
    certainty: 'likely',
    cause: node,
    summary: msg`${ref} is past its grace period although ${node} is ready, so the kubelet there likely cannot ${hasStopped(pod) ? 'unmount its volumes or take down its sandbox. Its containers have ended' : 'stop its containers or unmount its volumes'}.`,
    proof: [
      { ref, note: 'waits for its kubelet' },
      { ref: node, note: 'is ready, but has not finished removing the Pod' },
    ],
    message: reports.complaintsAbout(pod).find(({ isLogged }) => isLogged)?.message,
    remedies: (pods) => [instructions(wording, [describe(ref), describe(node)]), force(pods)],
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

function checkNode(node: Ref): Remedy {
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
