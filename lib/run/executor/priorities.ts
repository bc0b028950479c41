import type { Graph } from '@/lib/graph/graph';
import { isTerminating } from '@/lib/model/resource';
import { each, type Work } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { stepUidOf, type Action } from './actions';

/** Deletion times are not known beforehand, so the best guess is that a run's end hangs on its longest chains of waits. */
export class Priorities {
  private chains: ReadonlyMap<string, number> = new Map();
  private byUid: ReadonlyMap<string, number> = new Map();
  /** Longest chain first. */
  private heads: readonly string[] = [];

  /** Until then, all steps have the same priority. */
  *weighing(steps: readonly Step[]): Work {
    this.chains = yield* chainLengths(steps);
    this.byUid = yield* passedUpwards(this.chains, steps);
    this.heads = steps.map(({ ref }) => ref.uid).sort((a, b) => this.chainOf(b) - this.chainOf(a));
  }

  /** One for each object, the highest priority first. An action leads if no step with a longer chain is still to be deleted. */
  rank(actions: readonly Action[], graph: Graph): { leading: Action[]; others: Action[] } {
    const next = this.heads.find((uid) => {
      const resource = graph.get(uid);
      return resource && !isTerminating(resource);
    });
    const lead = next === undefined ? 0 : this.chainOf(next);
    const priorityOf = (action: Action): number => this.byUid.get(stepUidOf(action)) ?? 0;
    const ranked = firstForEachObject(actions.toSorted((a, b) => priorityOf(b) - priorityOf(a)));
    return {
      leading: ranked.filter((action) => priorityOf(action) >= lead),
      others: ranked.filter((action) => priorityOf(action) < lead),
    };
  }

  private chainOf(uid: string): number {
    return this.chains.get(uid) ?? 0;
  }
}

/** Many steps can wait for one suspension. */
function firstForEachObject(actions: readonly Action[]): Action[] {
  const byUid = new Map<string, Action>();
  for (const action of actions) {
    const { uid } = action.resource.ref;
    if (!byUid.has(uid)) byUid.set(uid, action);
  }
  return [...byUid.values()];
}

/** By UID, the length of the longest chain of steps that waits for a step. */
function* chainLengths(steps: readonly Step[]): Work<ReadonlyMap<string, number>> {
  const chains = new Map<string, number>();
  // From the last step to the first. Within a wave, a namespace is listed after what it sweeps.
  yield* each(steps.toSorted((a, b) => a.wave - b.wave).reverse(), ({ ref, waitsFor }) => {
    for (const { uid } of waitsFor) raise(chains, uid, (chains.get(ref.uid) ?? 0) + 1);
  });
  return chains;
}

/** A pause, or the delete that starts a cascade, has the priority of anything below it. */
function* passedUpwards(
  chains: ReadonlyMap<string, number>,
  steps: readonly Step[],
): Work<ReadonlyMap<string, number>> {
  const byUid = indexSteps(steps);
  const lengths = new Map<string, number>();
  yield* each(chains, ([uid, length]) => {
    let step = byUid.get(uid);
    while (step && raise(lengths, step.ref.uid, length)) step = byUid.get(step.parent ?? '');
  });
  return lengths;
}

/** Returns whether it was lower. */
function raise(values: Map<string, number>, uid: string, value: number): boolean {
  const isLower = (values.get(uid) ?? 0) < value;
  if (isLower) values.set(uid, value);
  return isLower;
}
