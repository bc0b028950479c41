import type { Clock } from '@/lib/cluster/clock';
import type { Cluster, ClusterIdentity } from '@/lib/cluster/cluster';
import type { WatchHealth } from '@/lib/cluster/watch-health';
import type { Graph } from '@/lib/graph/graph';

/** Anything with a graph. It is watched once, however many people look at it. */
export interface Source {
  readonly identity: ClusterIdentity;
  readonly graph: Graph;
  /** Absent for a source that cannot be changed, such as a dump. */
  readonly cluster?: Cluster;
  /** Absent for a source that has no watches. */
  readonly watchHealth?: WatchHealth;
  readonly clock: Clock;
  /** Resolves once every kind has been listed or has failed to be. */
  readonly synced: Promise<void>;
  readonly isSynced: boolean;
  /** Calls back after each change to the graph, and returns a function that stops it. */
  subscribe(listener: () => void): () => void;
  close(): void;
}

export interface ClusterSource extends Source {
  readonly cluster: Cluster;
}

export function hasCluster(source: Source): source is ClusterSource {
  return source.cluster !== undefined;
}
