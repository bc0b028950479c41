import { pointerToRef } from '@/lib/model/crossplane';
import { managerKindOf, recordOf } from '@/lib/model/managers';
import { APPLICATION } from '@/lib/model/managers/argo';
import { hasTrackingIdOf, installationOf, isNamed, trackedBy } from '@/lib/model/managers/argo-tracking';
import { fluxOriginsOf } from '@/lib/model/managers/flux';
import { groupOf, nameKey, typeKey, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { End } from '../edge';
import { by } from '../index-keys';
import {
  absentId,
  endOf,
  findNamed,
  resolve,
  resolveOwner,
  type Lookup,
  type RelationReader,
} from '../lookup';

/** Read from the managed object's side, so that a change to it does not have its manager's whole list read again. */
export const manages: RelationReader = (object, lookup) => {
  const managers = [...argoManagersOf(object, lookup), ...fluxManagersOf(object, lookup)];
  return managers.map((from) => ({ relation: 'manages', from, to: endOf(object) }));
};

/** A provider-kubernetes Object, if its config is for this cluster. */
export const managesManifest: RelationReader = (object, lookup) => {
  const { apiVersion, namespace } = object.ref;
  const manifest = pointerToRef(object.spec?.manifestRef, namespace);
  if (!manifest || !managerKindOf(object)) return [];
  const isObserver = object.spec?.managementPolicies?.every((policy) => policy === 'Observe');
  if (isObserver) return [];
  const defaultKind = namespace ? 'ClusterProviderConfig' : 'ProviderConfig';
  const { name = 'default', kind = defaultKind } = object.spec?.providerConfigRef ?? {};
  const config = findNamed({ apiVersion, kind, name, namespace }, lookup);
  if (!config?.spec?.isInCluster) return [];
  return [{ relation: 'manages', from: endOf(object), to: resolve(manifest, lookup) }];
};

function argoManagersOf(object: Resource, lookup: Lookup): End[] {
  // Argo CD marks no CRD, and its label may have any key, so the Application's own list is what counts.
  const listing = lookup.catalog.kindOf(APPLICATION) ? listersOf(object, lookup, APPLICATION.kind) : [];
  const ends = [...setsOf(object, lookup), ...listing.map(endOf)];
  const tracked = trackedBy(object);
  if (!tracked || listing.some((app) => isNamed(app, tracked))) return ends;
  const named = lookup
    .all(by.argoName(APPLICATION.kind, tracked.name))
    .filter((app) => isNamed(app, tracked))
    // This cluster may be registered under any name. An id and a list that agree show that it is meant.
    .filter(
      (app) =>
        recordOf(app).has(nameKey(object.ref)) ||
        (deploysHere(app) && sharesInstallation(app, object, lookup)),
    );
  // Of two Applications with one name, neither is proven.
  const [only] = named.length === 1 ? named : named.filter((app) => recordOf(app).has(nameKey(object.ref)));
  return [...ends, only ? endOf(only) : elsewhere({ ...APPLICATION, ...tracked })];
}

/** Another installation of Argo CD can deploy here under the same name. What the Application lists shows which is its own. */
function sharesInstallation(app: Resource, object: Resource, lookup: Lookup): boolean {
  if (installationOf(object) === '') return true;
  for (const { ref } of recordOf(app).values()) {
    const listed = findNamed(ref, lookup);
    if (listed && hasTrackingIdOf(app, listed)) return installationOf(listed) === installationOf(object);
  }
  return false;
}

function setsOf(object: Resource, lookup: Lookup): End[] {
  if (object.kind !== APPLICATION.kind) return [];
  return (object.metadata.ownerReferences ?? [])
    .filter((owner) => owner.kind === 'ApplicationSet' && groupOf(owner) === groupOf(APPLICATION))
    .map((owner) => resolveOwner(object, owner, lookup))
    .filter(({ presence }) => presence !== 'missing');
}

function fluxManagersOf(object: Resource, lookup: Lookup): End[] {
  return fluxOriginsOf(object).flatMap((origin) => {
    // Two Kustomizations can apply one object, and its labels name only the last.
    const listing = listersOf(object, lookup, origin.kind).map(endOf);
    const named = findNamed(origin, lookup);
    const isHere = named !== undefined && deploysHere(named);
    if ((isHere && named.status?.inventory) || mayHaveCopiedLabels(object)) return listing;
    // An older HelmRelease keeps no inventory.
    return [...listing, isHere ? endOf(named) : elsewhere(origin)];
  });
}

function listersOf({ ref }: Resource, lookup: Lookup, kind: string): Resource[] {
  return lookup.all(by.listing(nameKey(ref))).filter((manager) => manager.kind === kind);
}

function deploysHere(manager: Resource): boolean {
  return managerKindOf(manager)?.deploysHere(manager) ?? false;
}

/** Controllers pass labels on: a claim to its XR, a Service to its Endpoints. */
function mayHaveCopiedLabels({ ref, role, metadata, spec }: Resource): boolean {
  return (
    typeKey(ref) === 'Endpoints' ||
    (role === 'composite' && spec?.claimRef !== undefined) ||
    (metadata.ownerReferences?.some(({ controller }) => controller) ?? false)
  );
}

/** Not finding a manager shows nothing: one hub often deploys to many clusters. */
function elsewhere(ref: Ref): End {
  return { id: absentId(ref), ref, presence: 'unknown' };
}
