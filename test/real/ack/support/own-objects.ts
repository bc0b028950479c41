import type { Cluster } from '@/lib/cluster/cluster';
import { refOf } from '@/lib/model/kube-object';
import { eventually } from '../../../support/control-plane/eventually';
import { PREFIX } from '../../support/settings';
import { ADOPTED_RESOURCE, CLUSTER_ROLE, CLUSTER_ROLE_BINDING, NAMESPACE, NETWORK_KINDS } from './kinds';

export async function ownObjects(cluster: Cluster) {
  const lists = await Promise.all(
    [NAMESPACE, CLUSTER_ROLE, CLUSTER_ROLE_BINDING, ADOPTED_RESOURCE, ...NETWORK_KINDS].map((type) =>
      cluster.list(type),
    ),
  );
  return lists.flat().filter(({ metadata }) => metadata.name.startsWith(`${PREFIX}-ack-`));
}

/** A failed scenario may end anywhere, so this strips finalizers. What that leaks goes when moto is reset. */
export async function removeOwnObjects(cluster: Cluster) {
  await eventually("the suite's objects to go", async () => {
    const left = await ownObjects(cluster);
    await Promise.allSettled(
      left.map(async (object) => {
        await cluster.patch(refOf(object), { metadata: { finalizers: null } });
        await cluster.delete(refOf(object), 'Background');
      }),
    );
    return left.length === 0;
  });
}
