import type { ExactRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';
import type { Wait } from '../plan';

/** Many steps may share one wait. */
export interface DraftWait extends Readonly<Omit<Wait, 'uid'>> {
  /** The step that must be gone first. */
  readonly on: DraftStep;
  /** If it cannot be kept, that is a warning. */
  readonly yields?: boolean;
}

const FEW = 16;
const NONE: readonly DraftStep[] = [];

/** A step while its order is being worked out. Steps point at each other, because lookups by UID are slow. */
export class DraftStep {
  readonly ref: ExactRef;
  readonly role: Role;

  // Its family, as far as that is in the plan.
  owners = NONE;
  /** What a claim or XR composes, and the same at every depth. */
  readonly parts: DraftStep[] = [];
  readonly partsBelow: DraftStep[] = [];
  partOf?: DraftStep;

  // Its place in the order, which only `order.ts` changes.
  readonly waits: DraftWait[] = [];
  readonly waiters: DraftStep[] = [];
  lastSearch?: object;
  wave = 0;

  // How it goes.
  /** If it goes by a cascade or a sweep, the steps that set that off. */
  takers = NONE;
  isSwept = false;
  isPaused = false;
  /** A delete of it is waiting that would cascade out of order, so its parts have to be gone before that lands. */
  mustBeEmptied = false;
  replay?: 'held' | 'cleared';
  /** The steps whose pending delete its deletion would let through. */
  holds?: Set<DraftStep>;

  constructor(readonly resource: Resource) {
    this.ref = resource.ref;
    this.role = resource.role;
  }

  /** What it stands for at an end of a need: itself and its parts. Usages have an order of their own. */
  stack(): DraftStep[] {
    return [this, ...this.partsBelow.filter(({ role }) => role !== 'usage')];
  }

  waitsFor(other: DraftStep): boolean {
    // Either may be a hub, with thousands of entries.
    return this.waits.length < FEW ? this.waits.some(({ on }) => on === other) : other.waiters.includes(this);
  }

  goesWith(taker: DraftStep): void {
    if (!this.takers.includes(taker)) this.takers = [...this.takers, taker];
  }
}

/** The same wait, for another step of the stack. */
export function indirectly({ on, reason, inferred, yields }: DraftWait): DraftWait {
  return { on, reason, inferred, yields, indirect: true };
}
