import type { Cause } from '@/lib/diagnose/cause';
import { PHRASES } from '@/lib/diagnose/evidence/phrases';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { describe } from '@/lib/diagnose/remedies/commands';
import { removeEachFinalizer } from '@/lib/diagnose/remedies/last-resorts';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import type { Graph } from '@/lib/graph/graph';
import { msg } from '@/lib/model/message';
import { hasFinished } from '@/lib/model/pods';
import { typeKey } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { specOf } from '../fields';
import { attachmentsOn, belongsToNode, drainOf, podsOn, storageOf } from '../nodes';
import { isNodeDown } from './kubelet-silent';

/** The Pods that a drain leaves on a node, each with a volume that it keeps attached there. */
export function mountsLeftOn(graph: Graph, node: string): { pod: Resource; volume: Resource }[] {
  const attached = new Set(attachmentsOn(graph, node).map((one) => specOf(one).attachedVolume));
  return podsOn(graph, node)
    .filter((pod) => belongsToNode(pod) && !hasFinished(pod) && !isTerminating(pod))
    .flatMap((pod) => storageOf(graph, pod).map((volume) => ({ pod, volume })))
    .filter(({ volume: { ref } }) => typeKey(ref) === 'PersistentVolume' && attached.has(ref.name));
}

/** Some controllers wait for every volume of a drained node, even those of the Pods that the drain skips. */
export const daemonKeepsVolume: Cause = (resource, diagnosis) => {
  const { graph, timing, reports } = diagnosis;
  const drain = drainOf(resource, diagnosis);
  if (!drain || drain.pods.length > 0 || diagnosis.waitsOf(resource).length > 0) return [];
  const node = drain.node.ref;
  const { message } = reports.find(resource, PHRASES.awaitsDetach) ?? {};
  if (!message || !timing.hasStalled(resource.metadata.deletionTimestamp, PATIENCE.drain)) return [];
  if (isNodeDown(node.name, diagnosis)) return [];
  return mountsLeftOn(graph, node.name).map(({ pod, volume }) => {
    const wording = {
      id: 'detach',
      title: msg`Get ${pod.ref} off ${node}, or have the controller skip its wait for volumes`,
      consequence:
        "A Pod that is only deleted comes back. Give the Node a NoExecute taint that the Pod does not tolerate, or take away a label that its DaemonSet selects. Keep the volume driver's Pod there, since it has to unmount the volume. The Pod's work on that node ends, and the node's deletion goes on. Skipping the wait can lose writes that have not reached the volume.",
    };
    return {
      code: 'drain-blocked',
      certainty: 'likely',
      cause: pod.ref,
      summary: msg`${resource.ref} waits for the volumes of ${node} to be detached, but ${pod.ref} keeps ${volume.ref} attached. A drain skips the Pods of a DaemonSet, and static ones.`,
      proof: [
        { ref: resource.ref, note: 'waits for its volumes to be detached' },
        { ref: pod.ref, note: 'mounts one of them, and is not evicted' },
      ],
      message,
      remedies: (judged) => [
        instructions(wording, [describe(pod.ref), describe(node)]),
        ...removeEachFinalizer(graph, judged),
      ],
    };
  });
};
