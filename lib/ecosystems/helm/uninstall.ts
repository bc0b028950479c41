import { settersOf } from '@/lib/model/managed-fields';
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
