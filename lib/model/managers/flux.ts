import { ANNOTATION, FINALIZER } from '../marks';
import { groupOf, nameKey, type Ref, type TypeRef } from '../ref';
import { annotationOf, finalizersOf, type Resource } from '../resource';
import { hasFluxMark, isSparedByUninstall } from './keep-marks';
import type { Change, Listed, ManagerKind } from './manager-kind';

const KUSTOMIZATION: TypeRef = { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' };
const HELM_RELEASE: TypeRef = { apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease' };

const ORIGIN_LABELS = [KUSTOMIZATION, HELM_RELEASE].map((type) => ({
  type,
  nameLabel: `${groupOf(type)}/name`,
  namespaceLabel: `${groupOf(type)}/namespace`,
}));

/** The Kustomization and the HelmRelease that an object's labels name. Labels get copied, so this is no proof. */
export function fluxOriginsOf({ metadata: { labels } }: Resource): Ref[] {
  const origins: Ref[] = [];
  for (const { type, nameLabel, namespaceLabel } of ORIGIN_LABELS) {
    const [name, namespace] = [labels?.[nameLabel], labels?.[namespaceLabel]];
    if (name && namespace) origins.push({ ...type, name, namespace });
  }
  return origins;
}

export function isFluxManager({ ref }: Resource): boolean {
  return ORIGIN_LABELS.some(({ type }) => type.kind === ref.kind && groupOf(type) === groupOf(ref));
}

function isLabelledFor(manager: Resource, object: Resource): boolean {
  return fluxOriginsOf(object).some((origin) => nameKey(origin) === nameKey(manager.ref));
}

/** `namespace_name_group_kind`. A colon in the name of a role is written as two underscores. */
const INVENTORY_ID = /^([^_]*)_(.+)_([^_]*)_([^_]+)$/;

function inventoryOf({ status }: Resource): Listed[] {
  return (status?.inventory?.entries ?? []).flatMap(({ id, v: version = 'v1' }) => {
    const [, namespace, name, group, kind] = INVENTORY_ID.exec(id) ?? [];
    if (!name || !kind) return [];
    const apiVersion = group ? `${group}/${version}` : version;
    const ref = { apiVersion, kind, name: name.replaceAll('__', ':'), namespace: namespace || undefined };
    return [{ ref, isWanted: true }];
  });
}

/** Flux handles one object at a time, and notes this request even when suspended. So nothing older still runs. */
function askForAnswer(now: string): Change['annotations'] {
  return { [ANNOTATION.reconcileRequest]: now };
}

function pending(manager: Resource): string | undefined {
  const request = annotationOf(manager, ANNOTATION.reconcileRequest);
  if (request === undefined || request === manager.status?.lastHandledReconcileAt) return undefined;
  return 'Flux has not answered yet. It may still be applying, or may not be running.';
}

export const kustomization: ManagerKind = {
  deploysHere: ({ spec }) => spec?.kubeConfig === undefined,
  listed: inventoryOf,
  isActive: ({ spec }) => !spec?.suspend,
  // A mark that is only on the live object goes with it, so no mark can be relied on.
  heals: () => true,
  cascades(manager, isSuspendedByUs) {
    const { suspend, prune = false, deletionPolicy = 'MirrorPrune' } = manager.spec ?? {};
    if (!hasFluxFinalizer(manager) || (suspend && !isSuspendedByUs)) return false;
    return deletionPolicy === 'MirrorPrune'
      ? prune
      : ['Delete', 'WaitForTermination'].includes(deletionPolicy);
  },
  pruned: (manager, managed) =>
    managed.filter(
      (object) =>
        manager.status?.inventory !== undefined &&
        isLabelledFor(manager, object) &&
        !hasFluxMark(object, ANNOTATION.fluxPrune, 'disabled') &&
        !hasFluxMark(object, ANNOTATION.fluxReconcile, 'disabled') &&
        !hasFluxMark(object, ANNOTATION.fluxApply, 'ignore'),
    ),
  hasDeleteHooks: () => false,
  switch: {
    isOff: ({ spec }) => spec?.suspend === true,
    read: ({ spec }) => spec?.suspend,
    turnOff: (_, now) => ({ spec: { suspend: true }, annotations: askForAnswer(now) }),
    turnOn: (_, previous) => ({ spec: { suspend: previous === false ? false : null } }),
    pending,
  },
};

export const helmRelease: ManagerKind = {
  deploysHere: ({ spec }) => spec?.kubeConfig === undefined,
  listed: inventoryOf,
  isActive: ({ spec }) => spec?.driftDetection?.mode === 'enabled' && !spec.suspend,
  // Hooks and the CRDs beside a chart's templates have Flux's labels, but are no part of the release.
  heals: (object) => isPartOfRelease(object) && !hasFluxMark(object, ANNOTATION.fluxDrift, 'disabled'),
  cascades: (release) => hasFluxFinalizer(release) && !release.spec?.suspend,
  pruned: (manager, managed) =>
    managed.filter(
      (object) =>
        isLabelledFor(manager, object) && isOwnedByRelease(manager, object) && !isSparedByUninstall(object),
    ),
  hasDeleteHooks: () => true,
  // Not `spec.suspend`: deleting a suspended HelmRelease skips the uninstall.
  switch: {
    isOff: ({ spec }) => spec?.driftDetection?.mode === 'disabled',
    read: ({ spec }) => spec?.driftDetection?.mode,
    turnOff: (_, now) => ({ spec: { driftDetection: { mode: 'disabled' } }, annotations: askForAnswer(now) }),
    turnOn: () => ({ spec: { driftDetection: { mode: 'enabled' } } }),
    pending,
  },
};

/** Without it the object goes at once, and Flux never sees the deletion. */
function hasFluxFinalizer(manager: Resource): boolean {
  return finalizersOf(manager).includes(FINALIZER.flux);
}

const LONGEST_RELEASE_NAME = 53;
/** Of a longer name, Flux keeps this much and adds a hash. */
const KEPT_OF_LONG_NAME = 40;

/** Helm leaves what another release has taken over, though Flux's labels may still be on it. */
function isOwnedByRelease({ ref, spec, status }: Resource, object: Resource): boolean {
  const { targetNamespace, releaseName = targetNamespace ? `${targetNamespace}-${ref.name}` : ref.name } =
    spec ?? {};
  const release = status?.history?.[0] ?? { name: releaseName, namespace: targetNamespace ?? ref.namespace };
  const name = annotationOf(object, ANNOTATION.helmRelease) ?? '';
  const isShortened =
    release.name.length > LONGEST_RELEASE_NAME && name.startsWith(release.name.slice(0, KEPT_OF_LONG_NAME));
  return (
    (name === release.name || isShortened) &&
    (annotationOf(object, ANNOTATION.helmNamespace) ?? release.namespace) === release.namespace &&
    (object.metadata.labels?.['app.kubernetes.io/managed-by'] ?? 'Helm') === 'Helm'
  );
}

function isPartOfRelease(object: Resource): boolean {
  return annotationOf(object, ANNOTATION.helmRelease) !== undefined;
}
