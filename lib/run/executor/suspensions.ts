import { inContext, kubectl, target, type KubeconfigChoice } from '@/lib/diagnose/remedies/commands';
import type { Graph } from '@/lib/graph/graph';
import { asPatch } from '@/lib/model/patches';
import type { Resource } from '@/lib/model/resource';
import { isActive, isSuspendedByUs, lastMarkerOf, toResume } from '@/lib/model/suspension';
import { suspensionsOf } from '@/lib/plan/describe';
import type { RunEntry } from '../events';
import type { Run } from '../run';
import { mayHaveLanded, type Attempts } from './attempts';

/** What the journal lacks about which managers are suspended now. */
export function suspensionChanges(
  graph: Graph,
  run: Run,
  attempts: Attempts,
  kubeconfig: KubeconfigChoice = {},
): RunEntry[] {
  return suspensionsOf(run.steps).flatMap((ref): RunEntry[] => {
    const manager = graph.get(ref.uid);
    if (!manager && !graph.isGone(ref)) return [];
    // One that was just sent is not in the graph yet, and must be listed if the run stops now.
    const isSuspended =
      manager &&
      (isSuspendedByUs(manager) ||
        lastMarkerOf(manager)?.run === run.id ||
        (isActive(manager) && mayHaveLanded(attempts.of(ref.uid), 'suspend')));
    const resume = isSuspended ? inContext(resumeCommand(manager), kubeconfig) : undefined;
    const known = run.suspended?.find((suspension) => suspension.ref.uid === ref.uid);
    return resume === known?.resume ? [] : [{ type: 'suspension', ref, resume }];
  });
}

/** With the UID in it, the command fails in any other cluster. */
function resumeCommand(manager: Resource): string {
  const patch = asPatch(toResume(manager), { uid: manager.ref.uid });
  return kubectl('patch', ...target(manager.ref), '--type=merge', '-p', JSON.stringify(patch));
}
