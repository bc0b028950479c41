import * as z from 'zod';
import { whyNotKept, whyUnreadable } from './secrets';

/** How a rule names kinds, finalizers, annotations and fields. */

const LONGEST_NAME = 320;

const CORE_KINDS = new Set(
  `ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate
  ReplicationController ResourceQuota Secret Service ServiceAccount`.split(/\s+/),
);

function written(form: RegExp, error: string): z.ZodString {
  return z.string().max(LONGEST_NAME, { abort: true }).regex(form, { error, abort: true });
}

function withGroup(kind: z.ZodString): z.ZodString {
  return kind.refine((name) => /[.*]/.test(name) || CORE_KINDS.has(name), {
    error: 'this kind needs its API group, as in Deployment.apps or Database.example.org',
  });
}

function refusing(name: z.ZodString, whyNot: (name: string) => string | undefined): z.ZodString {
  return name.superRefine((value, context) => {
    const message = whyNot(value);
    if (message) context.addIssue({ code: 'custom', message });
  });
}

export const kindName = withGroup(
  written(/^[A-Z][A-Za-z\d]*(\.[a-z\d-]+)*$/, 'write one kind as Kind.group, such as Database.example.org'),
);

export const kindPattern = withGroup(
  written(
    /^[A-Z*][A-Za-z\d*]*(\.[a-z\d*-]+)*$/,
    'write a kind as Kind.group, such as Database.example.org, with no version and no wildcard but *',
  ),
);

export const finalizerPattern = written(
  /^[\w./*-]+$/,
  'write the name of a finalizer, with no wildcard but *',
);

export const keyName = written(/^[\w./-]+$/, 'write the whole key, such as example.org/keep');

export const keptAnnotation = refusing(keyName, (key) => {
  const name = [key.slice(key.indexOf('/') + 1)];
  return whyUnreadable(name) ?? whyNotKept(name);
});

export const namespaceAnnotation = written(
  /^(\{group\})?[\w./-]+$/,
  'write the key of an annotation, which may start with {group}',
);

export const comparedField = refusing(
  written(
    /^[A-Za-z_][\w-]*(\[\])?(\.[A-Za-z_][\w-]*(\[\])?)*$/,
    'write a path such as spec.network.name, with [] after a list, as in spec.subnets[].name',
  ),
  (path) =>
    /^metadata\b(?!\.name$)/.test(path)
      ? 'of the metadata, a path can name only metadata.name'
      : whyUnreadable(segmentsOf(path)),
);

export const keptField = refusing(comparedField, (path) => whyNotKept(segmentsOf(path)));

export function segmentsOf(path: string): string[] {
  return path.replaceAll('[]', '').split('.');
}
