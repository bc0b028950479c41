import { resultOf } from '@/lib/cluster/in-slices';
import { onCopy } from '@/lib/graph/at-one-moment';
import type { Graph } from '@/lib/graph/graph';
import { atOnce, type Work } from '@/lib/model/work';
import type { Source } from '@/lib/source/source';

/** Up to here, a check takes less time than copying a large graph would. */
export const MOST_STEPS_AT_ONCE = 1000;

/**
 * Checks a run's steps against the graph as it is now. A large run is checked in slices, on a copy, so that the process
 * goes on reading its watches and answering others. What changes meanwhile is seen late, as if its watch had lagged.
 */
export async function withGraphNow<Result>(
  { graph, clock }: Source,
  stepCount: number,
  check: (graph: Graph) => Work<Result>,
): Promise<Result> {
  if (stepCount <= MOST_STEPS_AT_ONCE) return atOnce(check(graph));
  return resultOf(onCopy(graph, check), { firstSliceMs: 0, clock });
}
