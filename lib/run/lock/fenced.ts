import type { Cluster } from '@/lib/cluster/cluster';
import type { ClusterSource } from '@/lib/source/source';
import { overriding } from '../witness';
import type { Lock } from './lock';

/** The same source, which sends a write only while the lock holds. */
export function fenced(source: ClusterSource, lock: Lock | undefined): ClusterSource {
  if (!lock) return source;
  const { cluster } = source;
  const writes: Pick<Cluster, 'patch' | 'delete'> = {
    async patch(...request) {
      lock.check();
      return cluster.patch(...request);
    },
    async delete(...request) {
      lock.check();
      return cluster.delete(...request);
    },
  };
  return overriding(source, { cluster: overriding(cluster, writes) });
}
