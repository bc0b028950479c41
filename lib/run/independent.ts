import type { Graph } from '@/lib/graph/graph';
import { typeKey, type Ref } from '@/lib/model/ref';
import { indexSteps } from '@/lib/plan/describe';
import { HeldBack, type Hold } from '@/lib/plan/held-back';
import type { Blocker, Plan } from '@/lib/plan/plan';
import { leftByHold, type Left } from './left';

/** A plan for the targets that can go, and an account of those that cannot. */
export interface Split {
  plan: Plan;
  left: Left[];
  /** What blocks the targets that are left. */
  blockers: Blocker[];
}

interface Planner {
  graph: Graph;
  plan(targets: Ref[]): Promise<Plan>;
  /** The UIDs of the target, or else of what it left behind. */
  seedsOf(target: Ref): string[];
}

/**
 * Takes out of a blocked plan the stacks that are blocked, and all that they need or share parts with.
 * What remains is planned afresh, and so meets every check of its own.
 */
export async function splitOffBlocked(whole: Plan, planner: Planner): Promise<Split> {
  const held = new HeldBack(planner.graph, whole.targets, indexSteps(whole.removes));
  const split: Split = { plan: whole, left: [], blockers: [] };
  const seeds = new Map<Ref, string[]>();
  const holdOf = (target: Ref): Hold | undefined => {
    if (!seeds.has(target)) seeds.set(target, planner.seedsOf(target));
    const holds = seeds.get(target)?.flatMap((uid) => held.of(uid) ?? []);
    return holds?.find((hold) => 'blocker' in hold) ?? holds?.[0];
  };

  for (;;) {
    const { targets, blockers } = split.plan;
    for (const blocker of blockers.flatMap((one) => forEachSubject(one, whole))) held.block(blocker);
    // A blocker that stops no target cannot be worked around.
    const isHopeless = blockers[0] && !targets.some(holdOf) ? { blocker: blockers[0] } : undefined;
    const left = targets.flatMap((target) => {
      const hold = isHopeless ?? holdOf(target);
      return hold ? [leftByHold(target, hold)] : [];
    });
    if (left.length === 0) return split;
    split.left.push(...left);
    split.blockers.push(...blockers);
    split.plan = await planner.plan(isHopeless ? [] : targets.filter((target) => !holdOf(target)));

    // More stays than was held, such as a user that was only included for a target that is left.
    const going = indexSteps(split.plan.removes);
    for (const { ref } of whole.removes) if (!going.has(ref.uid)) held.hold(ref.uid, { behind: ref });
  }
}

/** A missing right names only one of the objects that it is for, and asking again for each would take long. */
function forEachSubject(blocker: Blocker, { removes }: Plan): Blocker[] {
  const { code, subject } = blocker;
  if (code !== 'forbidden' || !subject) return [blocker];
  const alike = removes.filter(
    ({ ref, method }) =>
      method === 'delete' && typeKey(ref) === typeKey(subject) && ref.namespace === subject.namespace,
  );
  return [blocker, ...alike.map(({ ref }) => ({ ...blocker, subject: ref }))];
}
