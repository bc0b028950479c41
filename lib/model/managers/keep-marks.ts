import { managersOfHelmPolicy } from '../managed-fields';
import { ANNOTATION } from '../marks';
import { annotationOf, type Resource } from '../resource';

/** Each mark binds only the tool that reads it. None stops a plain delete. */

const KEEPING_OPTIONS = ['Delete=false', 'Delete=confirm'];

/** Argo CD reads an annotation as a list with commas, in its exact letters. */
export function hasOption(object: Resource, key: string, option: string): boolean {
  return (
    annotationOf(object, key)
      ?.split(',')
      .some((item) => item.trim() === option) ?? false
  );
}

export function hasSyncOption(object: Resource, option: string): boolean {
  return hasOption(object, ANNOTATION.syncOptions, option);
}

/** The keep mark that an Application gives to each of its objects that has no `Delete` option of its own. */
export function deleteOptionOf({ spec }: Resource): string | undefined {
  return spec?.syncPolicy?.syncOptions?.find((option) => KEEPING_OPTIONS.includes(option));
}

export function hasOwnDeleteOption(object: Resource): boolean {
  return /(^|,)\s*Delete=/.test(annotationOf(object, ANNOTATION.syncOptions) ?? '');
}

/** Flux takes a label or an annotation, in any letter case. */
export function hasFluxMark(object: Resource, key: string, value: string): boolean {
  return [annotationOf(object, key), object.metadata.labels?.[key]].some(
    (set) => set?.toLowerCase() === value,
  );
}

/** An uninstall goes by the stored manifest, and skips whatever has a resource policy of any value there. */
export function isSparedByUninstall(object: Resource): boolean {
  if (annotationOf(object, ANNOTATION.helmPolicy) === undefined) return false;
  const setters = managersOfHelmPolicy(object.metadata.managedFields);
  return setters.length === 0 || setters.some((name) => /helm/i.test(name));
}

function isKeptByHelm(object: Resource): boolean {
  return annotationOf(object, ANNOTATION.helmPolicy)?.trim().toLowerCase() === 'keep';
}

/** The mark by which someone asked that an object not be deleted, or not without a word from a person. */
export function keepMarkOf(object: Resource): string | undefined {
  const option = KEEPING_OPTIONS.find((one) => hasSyncOption(object, one));
  if (option) return `${ANNOTATION.syncOptions}: ${option}`;
  if (hasFluxMark(object, ANNOTATION.fluxPrune, 'disabled')) return `${ANNOTATION.fluxPrune}: disabled`;
  return isKeptByHelm(object) ? `${ANNOTATION.helmPolicy}: keep` : undefined;
}
