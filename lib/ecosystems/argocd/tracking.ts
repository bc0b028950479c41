import type { Listed } from '@/lib/model/manager-kind';
import { groupOf, nameKey, type Ref } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';
import { statusOf } from './fields';
import { ANNOTATION } from './marks';

/** How Argo CD tells which objects are an Application's. */

interface AppName {
  name: string;
  /** Given only for an Application outside Argo CD's own namespace. */
  namespace?: string;
}

const TRACKING_ID = /^(?:([^:_]+)_)?([^:]+):([^/]*)\/([^:]+):([^/]*)\/(.+)$/;
const USUAL_LABEL = /(instance|appname)$/i;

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

export function isNamed(app: Resource, { name, namespace }: AppName): boolean {
  const { ref } = app;
  return (
    ref.name === name && ref.namespace === (namespace ?? statusOf(app).controllerNamespace ?? ref.namespace)
  );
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
  const entryOf: EntryOf = (ref) => record.get(nameKey(ref));
  const byId = managed.filter((object) => hasTrackingIdOf(app, object));
  // An installation tracks in one way only.
  return byId.length > 0 ? ofOwnInstallation(byId, entryOf) : trackedByLabel(app, managed, entryOf);
}

type EntryOf = (ref: Ref) => Listed | undefined;

/** The label's key is a setting. Whatever it is, every object that is in sync has it, except for CRDs. */
function trackedByLabel(app: Resource, managed: readonly Resource[], entryOf: EntryOf): Resource[] {
  const { name, namespace = '' } = app.ref;
  const names = [`${namespace}_${name}`, ...(isNamed(app, { name }) ? [name] : [])];
  const keysOf = ({ metadata: { labels = {} } }: Resource): string[] =>
    Object.entries(labels).flatMap(([key, value]) => (names.includes(value) ? key : []));
  const [first = [], ...rest] = managed
    .filter(({ ref, role }) => role !== 'crd' && entryOf(ref)?.isConfirmed)
    .map(keysOf);
  const shared = first.filter((key) => rest.every((keys) => keys.includes(key)));
  const usual = shared.filter((key) => USUAL_LABEL.test(key));
  const possible = usual.length > 0 ? usual : shared;
  const hasLabel = (keys: string[]): boolean =>
    possible.length > 0
      ? possible.every((key) => keys.includes(key))
      : keys.some((key) => USUAL_LABEL.test(key));
  return managed.filter((object) => !trackedBy(object) && hasLabel(keysOf(object)));
}

/**
 * An installation's ID is in a ConfigMap that is not read, so the listed objects have to show it. One with an ID takes
 * only what has that ID, and one without takes all that it lists. In doubt, an object has to go either way.
 */
function ofOwnInstallation(objects: Resource[], entryOf: EntryOf): Resource[] {
  const listed = objects.filter(({ ref }) => entryOf(ref));
  const confirmed = listed.filter(({ ref }) => entryOf(ref)?.isConfirmed);
  const possible = [...new Set((confirmed.length > 0 ? confirmed : listed).map(installationOf))];
  return objects.filter((object) =>
    (possible.length > 0 ? possible : ['']).every(
      (id) => id === installationOf(object) || (id === '' && entryOf(object.ref)),
    ),
  );
}
