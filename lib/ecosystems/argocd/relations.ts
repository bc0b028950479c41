import type { End } from '@/lib/graph/edge';
import {
  elsewhere,
  endOf,
  findNamed,
  listersOf,
  resolve,
  resolveOwner,
  type Lookup,
  type RelationReader,
} from '@/lib/graph/lookup';
import { deploysHere, recordOf } from '@/lib/model/manager';
import { groupOf, nameKey, typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf, statusOf } from './fields';
import { APP_PROJECT, APPLICATION, APPLICATION_SET } from './marks';
import { hasTrackingIdOf, installationOf, isNamed, trackedBy } from './tracking';

/** Argo CD's marks and references leave out the namespace. */
function byName(kind: string, name: string): string {
  return `argo:${kind}/${name}`;
}

export function indexKeysOf({ ref }: Resource): string[] {
  return groupOf(ref) === groupOf(APPLICATION) ? [byName(ref.kind, ref.name)] : [];
}

/** Read from the managed object's side, so that a change to it does not have its manager's whole list read again. */
export const manages: RelationReader = (object, lookup) =>
  argoManagersOf(object, lookup).map((from) => ({ relation: 'manages', from, to: endOf(object) }));

/** An Application cannot prune without its project. */
export const runsUnder: RelationReader = (app, lookup) => {
  const { project } = specOf(app);
  if (project === undefined || typeKey(app.ref) !== typeKey(APPLICATION)) return [];
  return [{ relation: 'runs-under', from: endOf(app), to: projectOf(app, project || 'default', lookup) }];
};

function argoManagersOf(object: Resource, lookup: Lookup): End[] {
  // Argo CD marks no CRD, and its label may have any key, so the Application's own list is what counts.
  const listing = lookup.catalog.kindOf(APPLICATION) ? listersOf(object, lookup, APPLICATION.kind) : [];
  const ends = [...setsOf(object, lookup), ...listing.map(endOf)];
  const tracked = trackedBy(object);
  if (!tracked || listing.some((app) => isNamed(app, tracked))) return ends;
  const named = lookup
    .all(byName(APPLICATION.kind, tracked.name))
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
    .filter((owner) => typeKey(owner) === typeKey(APPLICATION_SET))
    .map((owner) => resolveOwner(object, owner, lookup))
    .filter(({ presence }) => presence !== 'missing');
}

/** Projects are in Argo CD's own namespace, which need not be the Application's. */
function projectOf(app: Resource, name: string, lookup: Lookup): End {
  const { ref } = app;
  const status = statusOf(app);
  const namespace = status.controllerNamespace ?? ref.namespace;
  const named = lookup.all(byName(APP_PROJECT.kind, name));
  const project =
    named.find((one) => one.ref.namespace === namespace) ??
    (status.controllerNamespace ? undefined : named[0]);
  return project ? endOf(project) : resolve({ ...APP_PROJECT, name, namespace }, lookup);
}
