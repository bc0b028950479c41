import { annotationOf, type Resource } from '@/lib/model/resource';
import { specOf } from './fields';
import { ANNOTATION } from './marks';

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
export function deleteOptionOf(app: Resource): string | undefined {
  return specOf(app).syncPolicy?.syncOptions?.find((option) => KEEPING_OPTIONS.includes(option));
}

export function hasOwnDeleteOption(object: Resource): boolean {
  return /(^|,)\s*Delete=/.test(annotationOf(object, ANNOTATION.syncOptions) ?? '');
}

export function keepMarkOf(object: Resource): string | undefined {
  const option = KEEPING_OPTIONS.find((one) => hasSyncOption(object, one));
  return option && `${ANNOTATION.syncOptions}: ${option}`;
}
