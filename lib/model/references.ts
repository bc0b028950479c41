import { isRecord } from './kube-object';

/** A `fooRef` or one item of `fooRefs`. It does not say what kind it points at. */
export interface FieldReference {
  field: string;
  name: string;
  namespace?: string;
}

/** Part of a spec with everything but its references taken out. */
export type ReferenceTree = ReferenceTree[] | { [field: string]: ReferenceTree | string };

const REFERENCE_FIELD = /Refs?$/;
/** Helm values and inline manifests are free-form: a `fooRef` in them is not a reference of the object's own. */
const FREE_FORM_FIELDS = new Set(['values', 'manifest']);

export function keepReferences(value: unknown, field = ''): ReferenceTree | undefined {
  if (FREE_FORM_FIELDS.has(field)) return undefined;
  if (Array.isArray(value)) {
    const items = value.flatMap((item) => {
      const kept = keepReferences(item, field);
      return kept ? [kept] : [];
    });
    return items.length > 0 ? items : undefined;
  }
  if (!isRecord(value)) return undefined;
  if (REFERENCE_FIELD.test(field) && typeof value.name === 'string') {
    const { name, namespace } = value;
    return typeof namespace === 'string' ? { name, namespace } : { name };
  }
  const entries = Object.entries(value).flatMap(([key, child]): [string, ReferenceTree][] => {
    const kept = keepReferences(child, key);
    return kept ? [[key, kept]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function referencesIn(tree: ReferenceTree | string | undefined, field = ''): FieldReference[] {
  if (tree === undefined || typeof tree === 'string') return [];
  if (Array.isArray(tree)) return tree.flatMap((item) => referencesIn(item, field));
  const { name, namespace } = tree;
  if (typeof name === 'string') {
    return [{ field, name, namespace: typeof namespace === 'string' ? namespace : undefined }];
  }
  return Object.entries(tree).flatMap(([key, child]) => referencesIn(child, key));
}

export function isSecretReference({ field }: FieldReference): boolean {
  return /secret(key)?refs?$/i.test(field);
}
