import { backOff, type Clock } from '@/lib/cluster/clock';
import type { Cluster, Discovery } from '@/lib/cluster/cluster';
import type { Graph } from '@/lib/graph/graph';

/** Discovery lags a little behind the CRD that changes it, so it is asked more than once. */
const ROUNDS = 4;
const FIRST_MS = 200;
const LONGEST_MS = 5000;
/** A provider installs hundreds of CRDs, each of which changes several times. */
const MIN_INTERVAL_MS = 1000;
/** Polling is only for a user who may not watch CRDs, or while a kind is missing from discovery. */
const POLL_MS = 60_000;
const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

interface Listener {
  onDiscovery(discovery: Discovery): void;
  /** Whether a kind is missing from discovery, but not yet known to have been removed. */
  isInDoubt(): boolean;
}

/** Asks for the cluster's kinds again, when there is a reason to. */
export class Rediscovery {
  private cancel?: () => void;
  private round = 0;
  private askedAt = -Infinity;
  private isStopped = false;

  constructor(
    private readonly source: { cluster: Cluster; clock: Clock; graph: Graph },
    private readonly listener: Listener,
  ) {}

  soon(): void {
    if (this.round === 1) return;
    this.round = 1;
    this.schedule(Math.max(FIRST_MS, this.askedAt + MIN_INTERVAL_MS - this.source.clock.now()));
  }

  stop(): void {
    this.isStopped = true;
    this.cancel?.();
  }

  private schedule(delayMs: number): void {
    this.cancel?.();
    if (!this.isStopped) this.cancel = this.source.clock.after(delayMs, () => void this.ask());
  }

  private async ask(): Promise<void> {
    const { cluster, clock, graph } = this.source;
    const round = (this.round += 1);
    this.askedAt = clock.now();
    // A failure shows on each kind's own watch, so here it is only retried.
    const discovery = await cluster.discover().catch(() => undefined);
    if (this.isStopped) return;
    if (discovery) this.listener.onDiscovery(discovery);
    if (round !== this.round) return;
    if (!discovery || round <= ROUNDS) this.schedule(backOff(round, FIRST_MS, LONGEST_MS));
    else if (!graph.catalog.showsAbsence(CRD) || this.listener.isInDoubt()) this.schedule(POLL_MS);
  }
}
