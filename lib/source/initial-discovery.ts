import { isApiError } from '@/lib/cluster/api-error';
import type { Cluster, ClusterIdentity, Discovery, ListRights } from '@/lib/cluster/cluster';
import { Problem } from '@/lib/model/problem';

export interface InitialDiscovery {
  identity: ClusterIdentity;
  discovery: Discovery;
  /** The user's cluster-wide rules, if the server reported them. */
  rules?: ListRights;
}

/** What has to be known before anything is listed. Closes the cluster, and rejects, if it does not answer. */
export async function initialDiscovery(cluster: Cluster): Promise<InitialDiscovery> {
  try {
    const [identity, discovery, rules] = await Promise.all([
      cluster.identify(),
      cluster.discover(),
      cluster.listRights().catch(() => undefined),
    ]);
    return { identity, discovery, rules };
  } catch (error) {
    cluster.close();
    if (!isApiError(error)) throw error;
    throw error.status === 403
      ? new Problem(
          'forbidden',
          `The cluster refused to list its kinds: ${error.message}`,
          'Check that the kubeconfig has credentials for this context.',
        )
      : new Problem(
          'unreachable',
          `The cluster could not list its kinds: ${error.message}`,
          'Check that the address in the kubeconfig is that of a working API server.',
        );
  }
}
