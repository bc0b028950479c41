import { setTimeout } from 'node:timers/promises';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Kind } from '@/lib/model/kind';
import { refOf } from '@/lib/model/kube-object';

export const FINALIZER = 'db.example.org/cleanup';

const kindOf = (kind: string): Kind => ({
  apiVersion: 'db.example.org/v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  singular: kind.toLowerCase(),
  shortNames: [],
  categories: [],
  namespaced: true,
  verbs: [],
});
export const [SERVER, DATABASE] = [kindOf('Server'), kindOf('Database')];

/** The operator of the manual's example. `cloud` has the IDs of the servers that exist. */
export function startOperator(cluster: Cluster) {
  const cloud = new Set<string>();
  const backingUp = new Set<string>();
  /** The servers that were deleted while a Database was still on them. */
  const deletedEarly = new Set<string>();
  let isRunning = true;

  const release = (object) => cluster.patch(refOf(object), { metadata: { finalizers: null } });

  async function reconcile(server) {
    const { name, namespace, deletionTimestamp } = server.metadata;
    const id = `srv-${namespace}-${name}`;
    const report = (status) => cluster.patch(refOf(server), { status }, 'status');
    if (!server.status?.serverId) return cloud.add(id) && report({ serverId: id });
    if (!deletionTimestamp) return;
    const databases = await cluster.list(DATABASE, namespace);
    if (databases.some(({ spec }) => (spec as { host: string }).host === name)) return deletedEarly.add(id);
    if (backingUp.has(id))
      return report({
        conditions: [{ type: 'Ready', status: 'False', message: 'account 424242424242: backup in progress' }],
      });
    if (server.spec.onDelete !== 'Retain') cloud.delete(id);
    return release(server);
  }

  const loop = (async () => {
    while (isRunning) {
      for (const server of await cluster.list(SERVER)) await reconcile(server);
      for (const database of await cluster.list(DATABASE))
        if (database.metadata.deletionTimestamp) await release(database);
      await setTimeout(200);
    }
  })();

  return {
    cloud,
    backingUp,
    deletedEarly,
    stop() {
      isRunning = false;
      return loop;
    },
  };
}
