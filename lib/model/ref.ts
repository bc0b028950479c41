import type * as z from 'zod';
import type { exactRefSchema, refSchema } from './ref-schema';
import { compareText } from './wording';

/** Names an object. With a `uid` it names one life of it. */
export type Ref = z.infer<typeof refSchema>;
export type ExactRef = z.infer<typeof exactRefSchema>;

export type TypeRef = Pick<Ref, 'apiVersion' | 'kind'>;

/** The API group, which is empty for the core group. */
export function groupOf({ apiVersion }: Pick<Ref, 'apiVersion'>): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

/** Uploads may name any number of kinds. */
const MOST_TYPE_KEYS = 10_000;
const typeKeys = new Map<string, Map<string, string>>();
let typeKeyCount = 0;

/** `Kind.group`. The version is left out, because all versions are views of the same objects. */
export function typeKey(type: TypeRef): string {
  // Nearly every lookup starts here, and a string that is used again need not be joined and hashed again.
  return typeKeys.get(type.apiVersion)?.get(type.kind) ?? newTypeKey(type);
}

function newTypeKey({ apiVersion, kind }: TypeRef): string {
  if (typeKeyCount++ % MOST_TYPE_KEYS === 0) typeKeys.clear();
  const group = groupOf({ apiVersion });
  const key = group ? `${kind}.${group}` : kind;
  typeKeys.set(apiVersion, (typeKeys.get(apiVersion) ?? new Map<string, string>()).set(kind, key));
  return key;
}

/** The same for every object that has had this name, whatever its UID. */
export function nameKey(ref: Ref): string {
  return `${typeKey(ref)}/${ref.namespace ?? ''}/${ref.name}`;
}

/** How an object is named to people: `Kind/name`, then its namespace if it has one. */
export function label(ref: Ref): string {
  const short = `${ref.kind}/${ref.name}`;
  return ref.namespace ? `${short} (in ${ref.namespace})` : short;
}

/** By kind, name and namespace, as they are shown. */
export function compareRefs(a: Ref, b: Ref): number {
  return compareText(label(a), label(b));
}

export function secretRef(name: string, namespace: string | undefined): Ref {
  return { apiVersion: 'v1', kind: 'Secret', name, namespace };
}
