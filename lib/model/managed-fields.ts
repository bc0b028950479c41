import { isRecord } from './kube-object';

type Fields = Record<string, object>;

/** An entry of `managedFields` with everything but the finalizers and a few annotations taken out. */
export interface ManagedFields {
  manager: string;
  fieldsV1: { 'f:metadata': { 'f:finalizers'?: Fields; 'f:annotations'?: Fields } };
}

export function keepManagedFields(
  entries: unknown,
  attributed: readonly string[],
): ManagedFields[] | undefined {
  if (!Array.isArray(entries)) return undefined;
  const kept = entries.filter(isRecord).flatMap(({ manager, fieldsV1 }): ManagedFields[] => {
    const metadata = isRecord(fieldsV1) && fieldsV1['f:metadata'];
    if (typeof manager !== 'string' || !isRecord(metadata)) return [];
    const { 'f:finalizers': finalizers, 'f:annotations': annotations } = metadata;
    const fields: ManagedFields['fieldsV1']['f:metadata'] = {};
    if (isRecord(finalizers))
      fields['f:finalizers'] = Object.fromEntries(Object.keys(finalizers).map((key) => [key, {}]));
    const set = attributed
      .map((key) => `f:${key}`)
      .filter((key) => isRecord(annotations) && key in annotations);
    if (set.length > 0) fields['f:annotations'] = Object.fromEntries(set.map((key) => [key, {}]));
    return Object.keys(fields).length > 0 ? [{ manager, fieldsV1: { 'f:metadata': fields } }] : [];
  });
  return kept.length > 0 ? kept : undefined;
}

/** The program that added a finalizer, which is usually the one that must remove it. */
export function managerOf(finalizer: string, entries: ManagedFields[] = []): string | undefined {
  const key = `v:${JSON.stringify(finalizer)}`;
  return entries.find(({ fieldsV1 }) => fieldsV1['f:metadata']['f:finalizers']?.[key])?.manager;
}

/** The programs that set an annotation, if it is one of those that are `attributed`. */
export function settersOf(annotation: string, entries: ManagedFields[] = []): string[] {
  return entries
    .filter(({ fieldsV1 }) => fieldsV1['f:metadata']['f:annotations']?.[`f:${annotation}`])
    .map(({ manager }) => manager);
}
