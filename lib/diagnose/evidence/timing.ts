import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Resource } from '@/lib/model/resource';

const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** How long each kind of wait may last in a healthy cluster. */
export const PATIENCE = {
  /** For a controller to react at all. */
  controller: MINUTE,
  /** The same, for someone who named the object and is waiting for an answer. */
  named: 5 * SECOND,
  /** For a controller that was turned away to try again, with room for it to finish. */
  retry: 75 * SECOND,
  /** Crossplane looks at a held Usage again every 30 seconds. */
  heldUsage: 45 * SECOND,
  /** For a Usage's selectors to find objects that are still being composed. */
  selector: 5 * MINUTE,
  /** For a delete hook to finish. Helm gives one as long. */
  hook: 5 * MINUTE,
  /** For a node's Pods to move, one after another as their budgets allow. */
  drain: 10 * MINUTE,
  /** For a controller that keeps trying to repeat its Event. Its longest backoff is under 17 minutes. */
  backoff: 30 * MINUTE,
  /** For the cloud to carry out a delete that it has accepted. */
  cloud: 60 * MINUTE,
  /** For a leader to renew its Lease, with room for clocks that disagree. */
  lease: 5 * MINUTE,
} as const;

/** Tells a slow deletion from a stuck one. */
export class Timing {
  /** A dump may have been taken long after the last time in it, unless it has Leases, which tick. */
  readonly isExact: boolean;
  private readonly patience: number;

  constructor(
    graph: Graph,
    readonly now: number,
    hasTargets: boolean,
  ) {
    this.isExact = graph.catalog.isComplete || graph.all(by.type('Lease.coordination.k8s.io')).length > 0;
    this.patience = hasTargets ? PATIENCE.named : PATIENCE.controller;
  }

  /** For a wait that shows progress: it has to be shown to be too long. */
  hasLasted(since: string | undefined, ms: number = this.patience): boolean {
    return since !== undefined && this.now - Date.parse(since) >= ms;
  }

  /** For a wait that shows none: it has to be shown to be short. */
  hasStalled(since: string | undefined, ms: number = this.patience): boolean {
    return !this.isExact || since === undefined || this.hasLasted(since, ms);
  }
}

export function latest(times: (string | undefined)[]): string | undefined {
  return times.reduce((a, b) => (a === undefined || (b && Date.parse(b) > Date.parse(a)) ? b : a), undefined);
}

export function createdAt({ metadata }: Resource): number {
  return Date.parse(metadata.creationTimestamp ?? '');
}
