import { lookUp } from '@/lib/graph/controllers/catalogue';
import type { Graph } from '@/lib/graph/graph';
import { firstAnswer } from '@/lib/model/ecosystems';
import { label, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { ControllerFinder } from './controller-finder';
import type { ControllerState } from './health';
import type { FinalizerKnowledge } from './knowledge';

export interface FinalizerDescription {
  finalizer: string;
  /** Who removes it, said to be likely where that is only general knowledge. Absent if nothing says. */
  removedBy?: string;
  state: ControllerState;
  /** The controller's package revision, workload or Lease. */
  controller?: Ref;
  /** Why the state is not `running`, as a sentence. */
  evidence?: string;
  /** What stripping it would lose, as a sentence. */
  loss: string;
}

/**
 * Who removes a finalizer, whether that controller is running, and what stripping it would lose.
 * To describe many, pass one finder to all the calls. Only a finder that has the time can judge a Lease.
 */
export function describeFinalizer(
  graph: Graph,
  resource: Resource,
  finalizer: string,
  finder = new ControllerFinder(graph),
): FinalizerDescription {
  const { name, state, ref, note } = finder.of(resource, finalizer);
  const entry = lookUp(graph, finalizer, resource);
  const evidence = ref && note && `${label(ref)} ${note}.`;
  return {
    finalizer,
    removedBy: name && entry && !entry.isVerified ? `likely ${name}` : name,
    state,
    controller: ref,
    evidence,
    loss: lossOf(graph, resource, finalizer),
  };
}

export function lossOf(graph: Graph, resource: Resource, finalizer: string): string {
  const ecosystems: readonly FinalizerKnowledge[] = graph.ecosystems.list;
  const seen = firstAnswer(ecosystems, (one) => one.lossOf?.(graph, finalizer));
  if (seen) return seen;
  const entry = lookUp(graph, finalizer, resource);
  if (!entry)
    return 'Whatever its controller would have cleaned up is left behind. Teardown cannot tell what that is.';
  if (!entry.isVerified) return `Most likely, ${entry.loss}.`;
  return `${entry.loss.charAt(0).toUpperCase()}${entry.loss.slice(1)}.`;
}
