import type { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import { findCycles, type Cycle } from './cycles';
import { Absence } from './evidence/absence';
import { Reports } from './evidence/reports';
import { heirsIn } from './evidence/takeovers';
import { Timing } from './evidence/timing';
import { Webhooks } from './evidence/webhooks';
import { Fate } from './fate';
import { ControllerFinder } from './finalizers/controller-finder';
import { scopeOf } from './scope';
import type { WaitMemory } from './wait-memory';
import { WAITS, type Wait } from './waits';

export interface Question {
  /** Milliseconds since the epoch, by the source's clock. */
  now: number;
  /** Asks only what holds up these and all below them, or would if they were deleted. */
  targets?: Resource[];
  /** For a caller that asks about one source again and again. */
  memory?: WaitMemory;
}

/** The graph at one moment, with all that the causes share worked out only once. */
export class Scene {
  readonly targets?: Resource[];
  readonly fate: Fate;
  readonly absence: Absence;
  readonly reports: Reports;
  readonly timing: Timing;
  readonly controllers: ControllerFinder;
  readonly webhooks: Webhooks;
  readonly heirs: ReadonlySet<Resource>;
  /** The targets and all below them. Empty when the question is about the whole source. */
  readonly asked: ReadonlySet<Resource>;
  /** What is being deleted or was asked about, and all that this waits for. */
  readonly awaited: ReadonlySet<Resource>;
  private readonly memory?: WaitMemory;
  private readonly waits = new Map<Resource, Wait[]>();
  private readonly cycles: Map<Resource, Cycle>;

  constructor(
    readonly graph: Graph,
    { now, targets, memory }: Question,
  ) {
    this.targets = targets;
    this.memory = memory;
    this.absence = new Absence(graph);
    this.reports = new Reports(graph);
    this.timing = new Timing(graph, now, targets !== undefined);
    this.controllers = new ControllerFinder(graph, now);
    this.webhooks = new Webhooks(graph, this.absence);
    this.fate = new Fate(graph, this.absence);
    this.heirs = heirsIn(graph);
    this.asked = scopeOf(graph, targets ?? []);

    const awaited = new Set(targets ? this.asked : this.fate.underWay);
    for (const resource of awaited) {
      for (const { on } of this.openWaitsOf(resource)) awaited.add(on);
    }
    this.awaited = awaited;
    this.cycles = findCycles(awaited, (resource) => this.waitsOf(resource));
    const waiting = [...awaited].filter((resource) => this.openWaitsOf(resource).length > 0);
    memory?.note(
      waiting.map(({ ref }) => ref.uid),
      now,
    );
  }

  /** All that has to go before this object can. */
  waitsOf(resource: Resource): Wait[] {
    const known = this.waits.get(resource);
    if (known) return known;
    const waits = WAITS.flatMap((read) => read(resource, this));
    this.waits.set(resource, waits);
    return waits;
  }

  /** The waits that lead further. A wait for something that nobody is deleting ends where it is. */
  openWaitsOf(resource: Resource): Wait[] {
    return this.waitsOf(resource).filter(({ on }) => on.role === 'usage' || this.fate.isGoing(on));
  }

  /** Its last wait ended so lately that its controller may not have tried again yet. */
  isJustFreed(resource: Resource): boolean {
    return this.memory?.hasWaitedLately(resource.ref.uid) === true && this.waitsOf(resource).length === 0;
  }

  cycleOf(resource: Resource): Cycle | undefined {
    return this.cycles.get(resource);
  }
}
