import type { Remedy } from '@/lib/diagnose/finding';
import { describe } from '@/lib/diagnose/remedies/commands';
import { instructions } from '@/lib/diagnose/remedies/remedy';
import { msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { statusOf } from '../fields';
import { hasStopped } from '../nodes';

/** The step of a Pod's cleanup that its kubelet has yet to take. `fault` completes "the kubelet likely ...". */
export function nextStepOf(pod: Resource, node: Ref): { fault: string; remedy: Remedy } {
  const { isRunning, neverStarted } = statusOf(pod).shutdown ?? {};
  const mend = (title: Message, consequence: string): Remedy =>
    instructions({ id: 'mend', title, consequence }, [describe(pod.ref), describe(node)]);
  if (hasStopped(pod))
    return {
      fault: 'cannot unmount its volumes or take down its sandbox. Its containers have ended',
      remedy: unmountByHand(pod, node),
    };
  if (neverStarted)
    return {
      fault:
        'still waits for a mount, an image or a sandbox, or has lost track of the Pod. No container of it has started',
      remedy: mend(
        msg`Restart the kubelet on ${node}, or remove the Pod by force`,
        "Other Pods keep running through a restart. Since nothing of this Pod has run, force loses nothing but a mount or an address that was half set up. The kubelet's log says which step hangs.",
      ),
    };
  if (isRunning)
    return {
      fault: 'cannot stop its containers, which are still reported as running',
      remedy: mend(
        msg`Kill its containers on ${node}, then restart the container runtime and the kubelet`,
        "Find them with crictl ps, and kill their shim if crictl stop hangs. If they have exited already, the kubelet has missed that, and its restart is enough. A process in state D, as on a dead network volume, ends only with a reboot. The kubelet's log says which it is.",
      ),
    };
  return {
    fault: 'cannot stop its containers or unmount its volumes',
    remedy: mend(
      msg`Read the kubelet's log on ${node}, and clear what it fails on`,
      "Search the log for the Pod's name and UID. The usual causes are a mount that another process keeps busy, and a container that the runtime cannot kill. The kubelet tries again by itself. If the log shows no more tries, restart the kubelet.",
    ),
  };
}

export function unmountByHand({ ref }: Resource, node: Ref): Remedy {
  const wording = {
    id: 'mend',
    title: msg`Unmount the Pod's volumes by hand on ${node}, then restart the kubelet`,
    consequence:
      "Run umount -l on each mount under the Pod's UID in /var/lib/kubelet/pods, and on the volume's global mount if no other Pod uses it. Writes that have not reached the disk are lost. That gets past a mount that another process keeps busy, a disk with I/O errors, a file server that is gone, and a subPath that cannot be cleaned up, and so does a reboot. The kubelet's log says which it is.",
  };
  return instructions(wording, [describe(ref), describe(node)]);
}
