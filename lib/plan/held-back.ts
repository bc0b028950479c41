import { ancestorsOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { MultiMap } from '@/lib/graph/multi-map';
import type { Ref } from '@/lib/model/ref';
import type { Work } from '@/lib/model/work';
import { driftOf, type Drift } from './drift';
import type { Blocker, Step } from './plan';

/** Why a step may not go: a blocker in its own stack, or a step of another stack that stays. */
export type Hold = { blocker: Blocker } | { behind: Ref };

/** The steps of a plan that have to stay if some of it is blocked. The others can go on without them. */
export class HeldBack {
  private readonly holds = new Map<string, Hold>();
  /** Ties within a stack, both ways. */
  private readonly kin = new MultiMap<string>();
  /** For a step, those of other stacks that stay for as long as it does. */
  private readonly followers = new MultiMap<string>();
  private readonly targetUids: Set<string | undefined>;

  constructor(
    private readonly graph: Graph,
    targets: readonly Ref[],
    private readonly steps: ReadonlyMap<string, Step>,
  ) {
    this.targetUids = new Set(targets.map(({ uid }) => uid));
    for (const step of steps.values()) this.tie(step);
  }

  get size(): number {
    return this.holds.size;
  }

  of(uid: string): Hold | undefined {
    return this.holds.get(uid);
  }

  /** A blocker that cannot be placed in any stack holds them all. */
  block(blocker: Blocker): void {
    const subject = this.stepAround(blocker.subject);
    const cause = this.steps.get(blocker.cause?.uid ?? '');
    const named = [...(subject ? this.withContent(subject) : []), ...(cause ? [cause] : [])];
    const blocked = named.length > 0 ? named : [...this.steps.values()];
    for (const { ref } of blocked) this.hold(ref.uid, { blocker });
  }

  /** Holds a step, all of its stack, and whatever would have gone after any of that. */
  hold(uid: string, hold: Hold): void {
    const pending: [string, Hold][] = [[uid, hold]];
    for (const [start, reason] of pending) {
      const earlier = this.holds.get(start);
      // A blocker of its own says more than a wait for another stack.
      if (earlier && ('blocker' in earlier || 'behind' in reason)) continue;
      const stack = new Set([start]);
      for (const member of stack) {
        this.holds.set(member, reason);
        for (const relative of this.kin.get(member)) stack.add(relative);
        // A step that cannot be seen may still be there.
        const behind = this.steps.get(member)?.ref;
        if (!behind || this.graph.isGone(behind)) continue;
        for (const follower of this.followers.get(member)) pending.push([follower, { behind }]);
      }
    }
  }

  private tie({ ref: { uid }, role, parent, waitsFor }: Step): void {
    const owners = waitsFor.filter(({ reason }) => reason === 'owner').map((wait) => wait.uid);
    for (const above of parent === undefined ? owners : [parent, ...owners]) {
      if (this.steps.get(above)?.role === 'namespace') {
        this.followers.add(uid, above);
        // A target can go without its namespace. Other content is only in the plan because of it.
        if (!this.targetUids.has(uid)) this.followers.add(above, uid);
      } else {
        this.kin.add(uid, above);
        this.kin.add(above, uid);
      }
    }
    for (const wait of waitsFor) this.followers.add(wait.uid, uid);
    // A Usage may go with its user. Without one, going would only leave unguarded what stays.
    if (role === 'usage' && !waitsFor.some(({ reason }) => reason === 'user')) {
      for (const { to } of this.graph.edgesFrom(uid, 'protects')) this.followers.add(to.id, uid);
    }
  }

  /** An object's own step, or for a newcomer the step that would take it along. */
  private stepAround(ref: Ref | undefined): Step | undefined {
    const resource = this.graph.get(ref?.uid ?? '');
    const line = resource ? [resource, ...ancestorsOf(this.graph, resource)] : [];
    const candidates = [
      ref?.uid,
      ...line.flatMap(({ ref, metadata }) =>
        [ref, ...(metadata.ownerReferences ?? [])].map(({ uid }) => uid),
      ),
      ...line.flatMap(({ ref }) => this.graph.edgesTo(ref.uid, 'contains').map(({ from }) => from.id)),
    ];
    return candidates.map((uid) => this.steps.get(uid ?? '')).find(Boolean);
  }

  /** Where the nearest target is a namespace, the namespace is the blocked stack, with all that is in it. */
  private withContent(step: Step): Step[] {
    const line = new Set([step]);
    for (const { ref, parent } of line) {
      const above = this.steps.get(parent ?? '');
      if (above && !this.targetUids.has(ref.uid)) line.add(above);
    }
    const top = [...line].at(-1) ?? step;
    if (top.role !== 'namespace') return [step];
    return [step, top, ...[...this.steps.values()].filter(({ parent }) => parent === top.ref.uid)];
  }
}

/** The drift of a run that keeps going: what has changed holds back only the stacks that it touches. */
export function* driftByStack(
  graph: Graph,
  targets: readonly Ref[],
  steps: ReadonlyMap<string, Step>,
): Work<Drift & { isHeld: (uid: string) => boolean }> {
  let drift = yield* driftOf(graph, targets, steps);
  const { blockers } = drift;
  if (blockers.length === 0) return { ...drift, isHeld: () => false };
  const held = new HeldBack(graph, targets, steps);
  // The rest must stand as a plan by itself: one blocker can hide another, and what stays may need it.
  while (drift.blockers.length > 0) {
    const { size } = held;
    for (const blocker of drift.blockers) held.block(blocker);
    if (held.size === size) return { blockers, added: [], isHeld: () => true };
    drift = yield* driftOf(graph, targets, new Map([...steps].filter(([uid]) => !held.of(uid))));
  }
  const added = drift.added.filter(({ ref }) => !steps.has(ref.uid));
  return { blockers, added, isHeld: (uid) => held.of(uid) !== undefined };
}
