import type { Pointer } from './allowlist';
import { ANNOTATION } from './marks';
import type { Ref } from './ref';
import { annotationOf, conditionOf, type Resource } from './resource';

/** Claims and XRs: the parents that make their children again, and that can be paused. */
export function isComposing({ role }: Pick<Resource, 'role'>): boolean {
  return role === 'claim' || role === 'composite';
}

export function hasPauseAnnotation(resource: Resource): boolean {
  return annotationOf(resource, ANNOTATION.paused) === 'true';
}

export function isPaused(resource: Resource): boolean {
  if (resource.role === 'managed' && resource.spec?.managementPolicies?.length === 0) return true;
  return (isComposing(resource) || resource.role === 'managed') && hasPauseAnnotation(resource);
}

export function showsPausedCondition(resource: Resource): boolean {
  const synced = conditionOf(resource, 'Synced');
  return synced?.status === 'False' && synced.reason === 'ReconcilePaused';
}

/** A refused DELETE is recorded on the object, and a Usage with `replayDeletion` sends it again. */
export function hasRefusedDelete(resource: Resource): boolean {
  return annotationOf(resource, ANNOTATION.deletionAttempt) !== undefined;
}

/** A replay has the refused delete's policy. Any but Background takes dependents early, or leaves them behind. */
export function hasUnrulyReplay(resource: Resource): boolean {
  return (annotationOf(resource, ANNOTATION.deletionAttempt) ?? 'Background') !== 'Background';
}

/** A Usage with a reason and no user. */
export function isProtection(resource: Resource): boolean {
  return resource.role === 'usage' && resource.spec?.by === undefined;
}

export function destroysExternalResource({ spec }: Resource): boolean {
  const policies = spec?.managementPolicies ?? ['*'];
  // An explicit `Delete` overrides `deletionPolicy: Orphan`.
  if (policies.includes('Delete')) return true;
  const managesAll = policies.includes('*') || policies.length === 0;
  return managesAll && spec?.deletionPolicy !== 'Orphan';
}

/** A pointer as a Ref, unless it is a placeholder that names nothing yet. */
export function pointerToRef(pointer: Pointer | undefined, defaultNamespace?: string): Ref | undefined {
  const { apiVersion, kind, name } = pointer ?? {};
  if (!apiVersion || !kind || !name) return undefined;
  return { apiVersion, kind, name, namespace: pointer?.namespace ?? defaultNamespace };
}

export function composedRefs({ spec, ref }: Resource): Ref[] {
  const pointers = spec?.crossplane?.resourceRefs ?? spec?.resourceRefs ?? [];
  return pointers.flatMap((pointer) => pointerToRef(pointer, ref.namespace) ?? []);
}

/** The object at one end of a Usage, once its selector is resolved. */
export function usageEnd(usage: Resource, end: 'of' | 'by'): Ref | undefined {
  const { apiVersion, kind, resourceRef } = usage.spec?.[end] ?? {};
  const { name, namespace } = resourceRef ?? {};
  return pointerToRef({ apiVersion, kind, name, namespace }, usage.ref.namespace);
}

export function secretRef(name: string, namespace: string | undefined): Ref {
  return { apiVersion: 'v1', kind: 'Secret', name, namespace };
}

export function connectionSecretOf(resource: Resource): Ref | undefined {
  const pointer = resource.spec?.writeConnectionSecretToRef;
  if (!pointer?.name || !(isComposing(resource) || resource.role === 'managed')) return undefined;
  return secretRef(pointer.name, resource.ref.namespace ?? pointer.namespace);
}

/** What the controller says is wrong, in its own words. */
export function reconcileError(resource: Resource): string | undefined {
  const asyncOperation = conditionOf(resource, 'LastAsyncOperation');
  const synced = conditionOf(resource, 'Synced');
  if (synced?.status === 'False' && synced.reason === 'ReconcileError') return synced.message;
  return asyncOperation?.status === 'False' ? asyncOperation.message : undefined;
}
