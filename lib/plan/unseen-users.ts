import type { Catalog } from '@/lib/graph/catalog';
import type { Kind } from '@/lib/model/kind';
import { APP_PROJECT, APPLICATION } from '@/lib/model/managers/argo';
import { groupOf, typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { roleOfKind } from '@/lib/model/role';

/** The kinds that could not be listed where they would show who uses this object. */
export function unseenUsersOf(catalog: Catalog, resource: Resource): Kind[] {
  // Nothing runs on a dump, and every dump has gaps.
  if (!catalog.isComplete) return [];
  const { ref, role, status } = resource;
  const unseen = (isUser: (kind: Kind) => boolean, namespace?: string): Kind[] =>
    catalog
      .entries()
      // A kind that is installed during a run is read a moment later.
      .filter(({ kind, state }) => state !== 'loading' && isUser(kind))
      .map(({ kind }) => kind)
      .filter((kind) => !catalog.showsAbsence({ ...kind, namespace }));
  const ofType = (type: string) => (kind: Kind) => typeKey(kind) === type;

  if (role === 'config') {
    // Each managed resource that connects with a config leaves a ProviderConfigUsage, so either kind tells.
    const isRecord = (kind: Kind): boolean =>
      roleOfKind(kind) === 'config-usage' && groupOf(kind) === groupOf(ref);
    const isManaged = (kind: Kind): boolean =>
      roleOfKind(kind) === 'managed' && `.${groupOf(kind)}`.endsWith(`.${groupOf(ref)}`);
    const records = unseen(isRecord, ref.namespace);
    return records.length > 0 && unseen(isManaged, ref.namespace).length > 0 ? records : [];
  }
  switch (typeKey(ref)) {
    case 'Secret':
      // A config can name a Secret of any namespace.
      return [...unseen((kind) => roleOfKind(kind) === 'config'), ...unseen(isFluxManager, ref.namespace)];
    case 'ServiceAccount':
      return unseen(isFluxManager, ref.namespace);
    case 'PersistentVolumeClaim':
      return unseen(ofType('Pod'), ref.namespace);
    case 'PersistentVolume':
      return status?.phase === 'Bound'
        ? unseen(ofType('PersistentVolumeClaim'), resource.spec?.claimRef?.namespace)
        : [];
    case typeKey(APP_PROJECT):
      return unseen(ofType(typeKey(APPLICATION)), ref.namespace);
    default:
      return [];
  }
}

function isFluxManager(kind: Kind): boolean {
  return ['Kustomization.kustomize.toolkit.fluxcd.io', 'HelmRelease.helm.toolkit.fluxcd.io'].includes(
    typeKey(kind),
  );
}
