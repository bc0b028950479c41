import { MultiMap } from '@/lib/graph/multi-map';
import type { Resource } from '@/lib/model/resource';
import type { Diagnosis } from './diagnosis';
import type { Link } from './finding';
import type { Wait } from './waits/wait';

/** The waits read backwards: from where one ends, up to what someone is waiting to see gone. */
export class WaitChains {
  private readonly waiters = new MultiMap<Resource>();
  /** The wait by which each object was first reached from the top, in the order reached. */
  private readonly arrivals = new Map<Resource, Wait | undefined>();

  constructor(private readonly diagnosis: Diagnosis) {
    const awaited = [...diagnosis.awaited];
    for (const waiter of awaited) {
      for (const { on } of diagnosis.openWaitsOf(waiter)) this.waiters.add(on.ref.uid, waiter);
    }
    this.descendFrom(diagnosis.targets?.flatMap(({ ref }) => diagnosis.graph.get(ref.uid) ?? []) ?? []);
    this.descendFrom(awaited.filter(({ ref }) => !this.waiters.has(ref.uid)));
    // What is left is in a cycle, which has no top.
    for (const resource of awaited) if (resource.role !== 'usage') this.descendFrom([resource]);
    this.descendFrom(awaited);
  }

  /** Every awaited object, those nearest to a target or a top first. */
  objects(): Iterable<Resource> {
    return this.arrivals.keys();
  }

  /** The chain from the top down to this object, which it leaves out. */
  above(resource: Resource): Link[] {
    const links: Link[] = [];
    for (let wait = this.arrivals.get(resource); wait; wait = this.arrivals.get(wait.waiter)) {
      links.push({ ref: wait.waiter.ref, note: wait.note });
    }
    return links.reverse();
  }

  /** These objects, and all that waits for any of them. */
  heldUpBy(resources: Resource[]): Resource[] {
    const held = new Set(resources);
    for (const { ref } of held) {
      for (const waiter of this.waiters.get(ref.uid)) held.add(waiter);
    }
    return [...held];
  }

  private descendFrom(tops: Resource[]): void {
    const queue = tops.filter((top) => !this.arrivals.has(top));
    for (const top of queue) this.arrivals.set(top, undefined);
    for (const waiter of queue) {
      for (const wait of this.diagnosis.openWaitsOf(waiter)) {
        if (this.arrivals.has(wait.on)) continue;
        this.arrivals.set(wait.on, wait);
        queue.push(wait.on);
      }
    }
  }
}
