import { realClock } from '@/lib/cluster/clock';
import type { ClusterIdentity } from '@/lib/cluster/cluster';
import type { Graph } from '@/lib/graph/graph';
import type { Source } from './source';

/** A source that never changes, with its clock standing at a time. */
export function frozenSource(identity: ClusterIdentity, graph: Graph, time: number): Source {
  return {
    identity,
    graph,
    clock: { ...realClock, now: () => time },
    synced: Promise.resolve(),
    isSynced: true,
    subscribe: () => () => undefined,
    close: () => undefined,
  };
}
