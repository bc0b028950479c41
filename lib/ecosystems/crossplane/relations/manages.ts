import { endOf, findNamed, resolve, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { managerKindOf } from '@/lib/model/manager';
import { specOf } from '../fields';

/** A provider-kubernetes Object, if its config is for this cluster. */
export const managesManifest: RelationReader = (object, lookup) => {
  const { apiVersion, namespace } = object.ref;
  const manifest = pointerToRef(specOf(object).manifestRef, namespace);
  if (!manifest || !managerKindOf(object)) return [];
  const isObserver = specOf(object).managementPolicies?.every((policy) => policy === 'Observe');
  if (isObserver) return [];
  const defaultKind = namespace ? 'ClusterProviderConfig' : 'ProviderConfig';
  const { name = 'default', kind = defaultKind } = specOf(object).providerConfigRef ?? {};
  const config = findNamed({ apiVersion, kind, name, namespace }, lookup);
  if (!specOf(config).isInCluster) return [];
  return [{ relation: 'manages', from: endOf(object), to: resolve(manifest, lookup) }];
};
