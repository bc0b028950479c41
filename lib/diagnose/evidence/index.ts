import { parentOf, presentParentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { selection } from '@/lib/graph/kept-current';
import { objectsTo } from '@/lib/graph/neighbours';
import type { Resource } from '@/lib/model/resource';
import type { Logged } from '@/lib/model/status-errors';
import type { Work } from '@/lib/model/work';
import { Deletions, mayBeUnderWay } from '../deletions';
import { ControllerFinder } from '../finalizers/controller-finder';
import type { WaitMemory } from '../wait-memory';
import { Absence } from './absence';
import { Reports } from './reports';
import { Timing } from './timing';
import { Webhooks } from './webhooks';

export interface Question {
  /** Milliseconds since the epoch, by the source's clock. */
  now: number;
  /** Asks only what holds up these and all below them, or would if they were deleted. */
  targets?: Resource[];
  /** For a caller that asks about one source again and again. */
  memory?: WaitMemory;
  /** For a caller that has asked a live cluster for logs: what they say of each object, by its UID. */
  logged?: ReadonlyMap<string, Logged[]>;
}

/** What the graph shows at one moment. All that the waits and the causes share is worked out only once. */
export class Evidence {
  readonly deletions: Deletions;
  readonly absence: Absence;
  readonly reports: Reports;
  readonly timing: Timing;
  readonly controllers: ControllerFinder;
  readonly webhooks: Webhooks;
  private knownHeirs?: ReadonlySet<Resource>;

  constructor(
    readonly graph: Graph,
    { now, targets, logged }: Question,
  ) {
    this.absence = new Absence(graph);
    this.reports = new Reports(graph, logged);
    this.timing = new Timing(graph, now, targets !== undefined);
    this.controllers = new ControllerFinder(graph, now);
    this.webhooks = new Webhooks(graph, this.absence);
    this.deletions = new Deletions(graph, this.absence);
  }

  /** Those that want an object whose parent is missing. It spares a look at all that every healthy XR lists. */
  get heirs(): ReadonlySet<Resource> {
    const { graph } = this;
    return (this.knownHeirs ??= new Set(
      withParentMissing(graph).flatMap((orphan) => objectsTo(graph, orphan, 'composes', 'writes')),
    ));
  }
}

/** Does the part of gathering evidence that may take a look at every object. */
export function* preparingEvidence(graph: Graph): Work {
  yield* mayBeUnderWay.catchingUp(graph);
  yield* withParentMissing.catchingUp(graph);
}

const withParentMissing = selection(
  (resource, graph) => !presentParentOf(graph, resource) && parentOf(graph, resource)?.presence === 'missing',
);
