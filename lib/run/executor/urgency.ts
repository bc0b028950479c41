import type { Graph } from '@/lib/graph/graph';
import { isTerminating } from '@/lib/model/resource';
import { indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { stepUidOf, type Action } from './actions';

/** Deletion times are not known beforehand, so the best guess is that a run's end hangs on its longest chains of waits. */
export class Urgency {
  private readonly lengths: ReadonlyMap<string, number>;
  /** Longest chain first. A paused step is left out, because it stays until its chain has gone. */
  private readonly heads: readonly string[];

  constructor(steps: readonly Step[]) {
    this.lengths = chainLengths(steps);
    const uids = steps.filter(({ pause }) => !pause).map(({ ref }) => ref.uid);
    this.heads = uids.sort((a, b) => this.of(b) - this.of(a));
  }

  /** The most urgent first. An action leads if no step with a longer chain is still to be deleted. */
  rank(actions: readonly Action[], graph: Graph): { leading: Action[]; others: Action[] } {
    const next = this.heads.find((uid) => {
      const resource = graph.get(uid);
      return resource && !isTerminating(resource);
    });
    const lead = next === undefined ? 0 : this.of(next);
    const urgency = (action: Action): number => this.of(stepUidOf(action));
    const ranked = actions.toSorted((a, b) => urgency(b) - urgency(a));
    return {
      leading: ranked.filter((action) => urgency(action) >= lead),
      others: ranked.filter((action) => urgency(action) < lead),
    };
  }

  private of(uid: string): number {
    return this.lengths.get(uid) ?? 0;
  }
}

/** By UID, the length of the longest chain of steps that waits for a step, or for anything below it. */
function chainLengths(steps: readonly Step[]): ReadonlyMap<string, number> {
  const chains = new Map<string, number>();
  for (const { ref, waitsFor } of steps.toSorted((a, b) => b.wave - a.wave)) {
    for (const { uid } of waitsFor) raise(chains, uid, (chains.get(ref.uid) ?? 0) + 1);
  }

  // A pause has to come before all that is below it.
  const byUid = indexSteps(steps);
  const lengths = new Map<string, number>();
  for (const [uid, length] of chains) {
    let step = byUid.get(uid);
    while (step && raise(lengths, step.ref.uid, length)) step = byUid.get(step.parent ?? '');
  }
  return lengths;
}

/** Returns whether it was lower. */
function raise(values: Map<string, number>, uid: string, value: number): boolean {
  const isLower = (values.get(uid) ?? 0) < value;
  if (isLower) values.set(uid, value);
  return isLower;
}
