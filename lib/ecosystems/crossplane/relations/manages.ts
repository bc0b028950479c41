import { endOf, findNamed, resolve, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { managerKindOf } from '@/lib/model/manager';
import type { Resource } from '@/lib/model/resource';
import { specOf } from '../fields';

/** A provider-kubernetes Object, if its config is for this cluster. */
export const managesManifest: RelationReader = (object, lookup) => {
  const manifest = pointerToRef(specOf(object).manifestRef, object.ref.namespace);
  if (!manifest || !managerKindOf(object) || !managesThisCluster(object, lookup)) return [];
  return [{ relation: 'manages', from: endOf(object), to: resolve(manifest, lookup) }];
};

/** An Object or a Release does more than observe, and its config connects to the cluster that it is in. */
export function managesThisCluster(managed: Resource, lookup: Lookup): boolean {
  const { apiVersion, namespace } = managed.ref;
  const { managementPolicies, providerConfigRef } = specOf(managed);
  if (managementPolicies?.every((policy) => policy === 'Observe')) return false;
  const defaultKind = namespace ? 'ClusterProviderConfig' : 'ProviderConfig';
  const { name = 'default', kind = defaultKind } = providerConfigRef ?? {};
  return specOf(findNamed({ apiVersion, kind, name, namespace }, lookup)).isInCluster === true;
}
