import { settersOf } from '@/lib/model/managed-fields';
import { typeKey } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';
import { ANNOTATION } from './marks';

/** An uninstall goes by the stored manifest, and skips whatever has a resource policy of any value there. */
export function isSparedByUninstall(object: Resource): boolean {
  if (annotationOf(object, ANNOTATION.resourcePolicy) === undefined) return false;
  const setters = settersOf(ANNOTATION.resourcePolicy, object.metadata.managedFields);
  return setters.length === 0 || setters.some((name) => /helm/i.test(name));
}

export function isPartOfRelease(object: Resource): boolean {
  return annotationOf(object, ANNOTATION.release) !== undefined;
}

/** Helm leaves an object whose label says that another tool has taken it over. */
export function isManagedByHelm({ metadata }: Resource): boolean {
  return (metadata.labels?.['app.kubernetes.io/managed-by'] ?? 'Helm') === 'Helm';
}

/** Controllers pass labels and annotations on: a claim to its XR, a Service to its Endpoints. */
export function mayHaveCopiedMarks({ ref, role, metadata, spec }: Resource): boolean {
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

/** The release that an object says it belongs to, as `namespace/name`. */
export function releaseOf(object: Resource): string | undefined {
  const [namespace, name] = isReleaseSecret(object)
    ? [object.ref.namespace, object.metadata.labels?.name]
    : [annotationOf(object, ANNOTATION.releaseNamespace), annotationOf(object, ANNOTATION.release)];
  return namespace && name ? `${namespace}/${name}` : undefined;
}
