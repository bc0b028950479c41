import { isRecord } from './kube-object';
import { ANNOTATION } from './marks';

type Fields = Record<string, object>;

/** An entry of `managedFields` with everything but the finalizers and Helm's keep mark taken out. */
export interface ManagedFields {
  manager: string;
  fieldsV1: { 'f:metadata': { 'f:finalizers'?: Fields; 'f:annotations'?: Fields } };
}

const HELM_POLICY = `f:${ANNOTATION.helmPolicy}`;

export function keepManagedFields(entries: unknown): ManagedFields[] | undefined {
  if (!Array.isArray(entries)) return undefined;
  const kept = entries.filter(isRecord).flatMap(({ manager, fieldsV1 }): ManagedFields[] => {
    const metadata = isRecord(fieldsV1) && fieldsV1['f:metadata'];
    if (typeof manager !== 'string' || !isRecord(metadata)) return [];
    const { 'f:finalizers': finalizers, 'f:annotations': annotations } = metadata;
    const fields: ManagedFields['fieldsV1']['f:metadata'] = {};
    if (isRecord(finalizers))
      fields['f:finalizers'] = Object.fromEntries(Object.keys(finalizers).map((key) => [key, {}]));
    if (isRecord(annotations) && HELM_POLICY in annotations) fields['f:annotations'] = { [HELM_POLICY]: {} };
    return Object.keys(fields).length > 0 ? [{ manager, fieldsV1: { 'f:metadata': fields } }] : [];
  });
  return kept.length > 0 ? kept : undefined;
}

/** The program that added a finalizer, which is usually the one that must remove it. */
export function managerOf(finalizer: string, entries: ManagedFields[] = []): string | undefined {
  const key = `v:${JSON.stringify(finalizer)}`;
  return entries.find(({ fieldsV1 }) => fieldsV1['f:metadata']['f:finalizers']?.[key])?.manager;
}

/** The programs that set Helm's keep mark. */
export function managersOfHelmPolicy(entries: ManagedFields[] = []): string[] {
  return entries
    .filter(({ fieldsV1 }) => fieldsV1['f:metadata']['f:annotations'])
    .map(({ manager }) => manager);
}
