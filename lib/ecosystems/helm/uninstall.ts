import { releaseKey } from '@/lib/graph/releases';
import { settersOf } from '@/lib/model/managed-fields';
import { typeKey, type TypeRef } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';
import type { ReleaseRecord } from '@/lib/model/traits';
import { ANNOTATION } from './marks';

/** An uninstall goes by the stored manifest, and skips whatever has a resource policy of any value there. */
export function isSparedByUninstall(object: Resource): boolean {
  if (annotationOf(object, ANNOTATION.resourcePolicy) === undefined) return false;
  const setters = settersOf(ANNOTATION.resourcePolicy, object.metadata.managedFields);
  return setters.length === 0 || setters.some(isHelm);
}

function isHelm(manager: string): boolean {
  return /helm/i.test(manager);
}

export function isPartOfRelease(object: Resource): boolean {
  return annotationOf(object, ANNOTATION.release) !== undefined;
}

/** Controllers pass labels and annotations on: a claim to its XR, a Service to its Endpoints. */
export function mayHaveCopiedMarks({ ref, role, metadata, spec }: Resource): boolean {
  // A controller may also adopt what Helm made.
  if (settersOf(ANNOTATION.release, metadata.managedFields).some(isHelm)) return false;
  return (
    typeKey(ref) === 'Endpoints' ||
    (role === 'composite' && spec?.claimRef !== undefined) ||
    (metadata.ownerReferences?.some(({ controller }) => controller) ?? false)
  );
}

/** One of the Secrets in which Helm stores a release, one for each revision. */
export function isReleaseSecret({ ref, metadata }: Resource): boolean {
  return (
    metadata.labels?.owner === 'helm' && typeKey(ref) === 'Secret' && ref.name.startsWith('sh.helm.release.')
  );
}

/** It goes by the stored manifest, which is not read. It does not spare what another tool has taken over since. */
export function isRemovedByUninstall(object: Resource): boolean {
  return !isSparedByUninstall(object) && !mayHaveCopiedMarks(object) && !object.traits.isHook;
}

export const TOOL = 'Helm';

export const RECORD_TYPES: TypeRef[] = ['Secret', 'ConfigMap'].map((kind) => ({ apiVersion: 'v1', kind }));

/** As `HELM_DRIVER` names it. */
export function driverOf({ ref }: Resource): string {
  return ref.kind.toLowerCase();
}

/** Read from the labels alone. A copy under another name, such as a backup, is not one. */
export function recordOf({ ref, metadata: { labels } }: Resource): ReleaseRecord | undefined {
  if (labels?.owner !== 'helm' || !RECORD_TYPES.some((type) => typeKey(type) === typeKey(ref)))
    return undefined;
  const { name = '', version = '', status = 'unknown' } = labels;
  if (!/^\d+$/.test(version) || ref.name !== `sh.helm.release.v1.${name}.v${version}`) return undefined;
  return {
    tool: TOOL,
    name,
    revision: Number(version),
    status,
    isUninstalled: status === 'uninstalled',
    isPending: status.startsWith('pending-'),
  };
}

/** The release that an object says it belongs to, as `namespace/name`. */
export function releaseOf(object: Resource): string | undefined {
  const [namespace, name] =
    isReleaseSecret(object) || recordOf(object)
      ? [object.ref.namespace, object.metadata.labels?.name]
      : [annotationOf(object, ANNOTATION.releaseNamespace), annotationOf(object, ANNOTATION.release)];
  return namespace && name ? releaseKey({ namespace, name }) : undefined;
}
