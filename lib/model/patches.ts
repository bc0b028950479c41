import type { Change } from './manager-kind';
import { annotationOf, type Resource } from './resource';
import type { Undoable } from './traits';

export function inSpec(field: string, before: unknown, after: unknown): Undoable {
  return { patch: { spec: { [field]: after } }, replaced: { spec: { [field]: before ?? null } } };
}

export function withAnnotation(resource: Resource, key: string, value: string): Undoable | undefined {
  const before = annotationOf(resource, key);
  if (before === value) return undefined;
  return {
    patch: { metadata: { annotations: { [key]: value } } },
    replaced: { metadata: { annotations: { [key]: before ?? null } } },
  };
}

export function withoutAnnotations(resource: Resource, ...keys: string[]): Undoable | undefined {
  const present = keys.filter((key) => annotationOf(resource, key) !== undefined);
  if (present.length === 0) return undefined;
  const annotated = (valueOf: (key: string) => unknown): Record<string, unknown> => ({
    metadata: { annotations: Object.fromEntries(present.map((key) => [key, valueOf(key)])) },
  });
  return { patch: annotated(() => null), replaced: annotated((key) => annotationOf(resource, key)) };
}

export function asPatch(
  { spec, annotations }: Change,
  precondition: Record<string, unknown>,
): Record<string, unknown> {
  return { metadata: { ...precondition, annotations }, ...(spec && { spec }) };
}
