import { groupOf, type TypeRef } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';

export const KUSTOMIZATION: TypeRef = { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' };
export const HELM_RELEASE: TypeRef = { apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease' };

export const ANNOTATION = {
  prune: 'kustomize.toolkit.fluxcd.io/prune',
  reconcile: 'kustomize.toolkit.fluxcd.io/reconcile',
  apply: 'kustomize.toolkit.fluxcd.io/ssa',
  drift: 'helm.toolkit.fluxcd.io/driftDetection',
  reconcileRequest: 'reconcile.fluxcd.io/requestedAt',
} as const;

export const FLUX_FINALIZER = 'finalizers.fluxcd.io';

/** Flux takes a label or an annotation, in any letter case. */
export function hasFluxMark(object: Resource, key: string, value: string): boolean {
  return [annotationOf(object, key), object.metadata.labels?.[key]].some(
    (set) => set?.toLowerCase() === value,
  );
}

export function isFluxManager(type: TypeRef): boolean {
  return [KUSTOMIZATION, HELM_RELEASE].some(
    (one) => one.kind === type.kind && groupOf(one) === groupOf(type),
  );
}
