import { secretRef } from '@/lib/model/crossplane';
import { APP_PROJECT, APPLICATION } from '@/lib/model/managers/argo';
import { isFluxManager } from '@/lib/model/managers/flux';
import { typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Edge, End } from '../edge';
import { by } from '../index-keys';
import { endOf, resolve, type Lookup, type RelationReader } from '../lookup';

/** A manager cannot prune without its project, its account or its kubeconfig. */
export const runsUnder: RelationReader = (manager, lookup) => {
  const { project, serviceAccountName, kubeConfig } = manager.spec ?? {};
  const edge = (relation: Edge['relation'], to: End): Edge[] => [{ relation, from: endOf(manager), to }];
  if (project !== undefined && typeKey(manager.ref) === typeKey(APPLICATION))
    return edge('runs-under', projectOf(manager, project || 'default', lookup));
  if (!(serviceAccountName ?? kubeConfig) || !isFluxManager(manager)) return [];
  const { namespace } = manager.ref;
  // With a kubeconfig, the account is one of the other cluster.
  const secret = kubeConfig?.secretRef?.name;
  if (secret) return edge('reads', resolve(secretRef(secret, namespace), lookup));
  if (kubeConfig || !serviceAccountName) return [];
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', name: serviceAccountName, namespace };
  return edge('runs-under', resolve(account, lookup));
};

/** Projects are in Argo CD's own namespace, which need not be the Application's. */
function projectOf({ ref, status }: Resource, name: string, lookup: Lookup): End {
  const namespace = status?.controllerNamespace ?? ref.namespace;
  const named = lookup.all(by.argoName(APP_PROJECT.kind, name));
  const project =
    named.find((one) => one.ref.namespace === namespace) ??
    (status?.controllerNamespace ? undefined : named[0]);
  return project ? endOf(project) : resolve({ ...APP_PROJECT, name, namespace }, lookup);
}
