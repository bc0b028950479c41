import { ANNOTATION } from '../marks';
import { groupOf, nameKey, type Ref } from '../ref';
import { annotationOf, type Resource } from '../resource';
import type { Listed } from './manager-kind';

/** How Argo CD tells which objects are an Application's. */

export interface AppName {
  name: string;
  /** Given only for an Application outside Argo CD's own namespace. */
  namespace?: string;
}

const TRACKING_ID = /^(?:([^:_]+)_)?([^:]+):([^/]*)\/([^:]+):([^/]*)\/(.+)$/;
/** The key is a setting. Those that any chart or the API server would set to the same name must not count. */
const INSTANCE_LABEL = /(instance|appname)$/i;

function trackingIdOf(object: Resource): { app: AppName; isCopy: boolean } | undefined {
  const id = annotationOf(object, ANNOTATION.trackingId);
  if (id === undefined) return undefined;
  const [, appNamespace, app, group, kind, namespace, name] = TRACKING_ID.exec(id) ?? [];
  const { ref } = object;
  // A cluster-scoped object has its Application's destination namespace there.
  const isItself =
    group === groupOf(ref) &&
    kind === ref.kind &&
    name === ref.name &&
    (ref.namespace ?? namespace) === namespace;
  return app ? { app: { name: app, namespace: appNamespace }, isCopy: !isItself } : undefined;
}

/** The Application in an object's tracking id, unless the id was copied from another object. */
export function trackedBy(object: Resource): AppName | undefined {
  const id = trackingIdOf(object);
  return id?.isCopy ? undefined : id?.app;
}

export function isNamed({ ref, status }: Resource, { name, namespace }: AppName): boolean {
  return ref.name === name && ref.namespace === (namespace ?? status?.controllerNamespace ?? ref.namespace);
}

/** A cascade does not check whether the id was copied. */
export function hasTrackingIdOf(app: Resource, object: Resource): boolean {
  const id = trackingIdOf(object);
  return id !== undefined && isNamed(app, id.app);
}

/** Empty for an installation that has none. */
export function installationOf(object: Resource): string {
  return annotationOf(object, ANNOTATION.installationId) ?? '';
}

/** Those of an Application's objects that Argo CD takes for its own. */
export function trackedAmong(
  app: Resource,
  managed: readonly Resource[],
  record: ReadonlyMap<string, Listed>,
): Resource[] {
  const byId = managed.filter((object) => hasTrackingIdOf(app, object));
  // An installation tracks in one way only.
  if (byId.length > 0) return ofOwnInstallation(byId, (ref) => record.get(nameKey(ref)));
  const { name, namespace = '' } = app.ref;
  const names = isNamed(app, { name }) ? [name, `${namespace}_${name}`] : [`${namespace}_${name}`];
  const hasLabel = ({ metadata: { labels = {} } }: Resource): boolean =>
    Object.entries(labels).some(([key, value]) => INSTANCE_LABEL.test(key) && names.includes(value));
  return managed.filter((object) => !trackedBy(object) && hasLabel(object));
}

/**
 * An installation's ID is in a ConfigMap that is not read, so the listed objects have to show it. One with an ID takes
 * only what has that ID, and one without takes all that it lists. In doubt, an object has to go either way.
 */
function ofOwnInstallation(objects: Resource[], entryOf: (ref: Ref) => Listed | undefined): Resource[] {
  const listed = objects.filter(({ ref }) => entryOf(ref));
  const confirmed = listed.filter(({ ref }) => entryOf(ref)?.isConfirmed);
  const possible = [...new Set((confirmed.length > 0 ? confirmed : listed).map(installationOf))];
  return objects.filter((object) =>
    (possible.length > 0 ? possible : ['']).every(
      (id) => id === installationOf(object) || (id === '' && entryOf(object.ref)),
    ),
  );
}
