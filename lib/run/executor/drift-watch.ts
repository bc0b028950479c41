import type { Graph } from '@/lib/graph/graph';
import type { Ref } from '@/lib/model/ref';
import type { Work } from '@/lib/model/work';
import { driftOf, type Drift } from '@/lib/plan/drift';
import { driftByStack } from '@/lib/plan/held-back';
import type { Step } from '@/lib/plan/plan';
import type { Ending } from './ending';

/** Watches of different kinds lag each other, so a blocker has to last before it ends the run. */
const BLOCKED_AFTER_MS = 3000;
const IDLE_CHECK_MS = 10_000;

export type DriftCheck = Drift & { isHeld: (uid: string) => boolean };

/** Checks for drift before anything is decided, and otherwise only now and then: it is most of a look's cost. */
export class DriftWatch {
  private checkedAt = -Infinity;
  private isBehind = false;
  private blocked?: { since: number; blockers: Drift['blockers'] };

  constructor(
    private readonly targets: readonly Ref[],
    private readonly keepsGoing = false,
  ) {}

  get isBlocked(): boolean {
    return this.blocked !== undefined;
  }

  *check(graph: Graph, steps: ReadonlyMap<string, Step>, now: number, isDeciding: boolean): Work<DriftCheck> {
    this.isBehind = !isDeciding && !this.blocked && now < this.checkedAt + IDLE_CHECK_MS;
    if (this.isBehind) return { blockers: [], added: [], isHeld: () => false };
    const drift = yield* (this.keepsGoing ? driftByStack : driftOf)(graph, this.targets, steps);
    const { blockers } = drift;
    this.checkedAt = now;
    this.blocked = blockers.length > 0 ? { since: this.blocked?.since ?? now, blockers } : undefined;
    return { isHeld: () => blockers.length > 0, ...drift };
  }

  /** When to check again, even if nothing changes. */
  nextCheckAt(): number {
    if (this.blocked) return this.blocked.since + BLOCKED_AFTER_MS;
    return this.isBehind ? this.checkedAt + IDLE_CHECK_MS : Infinity;
  }

  ending(now: number): Ending | undefined {
    if (!this.blocked || now < this.nextCheckAt()) return undefined;
    const outcome = this.keepsGoing ? 'the affected stacks were left in place' : 'nothing more was sent';
    const message = `The cluster has changed since the review, so ${outcome}.`;
    return { status: 'blocked', message, blockers: this.blocked.blockers };
  }
}
