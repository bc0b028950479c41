import { indexSteps } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';

/**
 * By UID, the length of the longest chain of steps that waits for a step, or for anything below it. Deletion times are
 * not known beforehand, so this is the best guess at what the end of the run hangs on.
 */
export function urgencyOf(steps: readonly Step[]): ReadonlyMap<string, number> {
  const chains = new Map<string, number>();
  for (const { ref, waitsFor } of steps.toSorted((a, b) => b.wave - a.wave)) {
    for (const { uid } of waitsFor) raise(chains, uid, (chains.get(ref.uid) ?? 0) + 1);
  }

  // A pause has to come before all that is below it.
  const byUid = indexSteps(steps);
  const urgency = new Map<string, number>();
  for (const [uid, length] of chains) {
    let step = byUid.get(uid);
    while (step && raise(urgency, step.ref.uid, length)) step = byUid.get(step.parent ?? '');
  }
  return urgency;
}

/** Returns whether it was lower. */
function raise(values: Map<string, number>, uid: string, value: number): boolean {
  const isLower = (values.get(uid) ?? 0) < value;
  if (isLower) values.set(uid, value);
  return isLower;
}
