import { groupOf, type TypeRef } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';

export const KUSTOMIZATION: TypeRef = { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' };
export const HELM_RELEASE: TypeRef = { apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease' };
export const RESOURCE_SET: TypeRef = { apiVersion: 'fluxcd.controlplane.io/v1', kind: 'ResourceSet' };
export const MANAGER_TYPES = [KUSTOMIZATION, HELM_RELEASE, RESOURCE_SET];

export const ANNOTATION = {
  prune: 'kustomize.toolkit.fluxcd.io/prune',
  reconcile: 'kustomize.toolkit.fluxcd.io/reconcile',
  apply: 'kustomize.toolkit.fluxcd.io/ssa',
  drift: 'helm.toolkit.fluxcd.io/driftDetection',
  reconcileRequest: 'reconcile.fluxcd.io/requestedAt',
  operatorPrune: 'fluxcd.controlplane.io/prune',
  operatorReconcile: 'fluxcd.controlplane.io/reconcile',
} as const;

export const FLUX_FINALIZER = 'finalizers.fluxcd.io';
export const OPERATOR_FINALIZER = 'fluxcd.controlplane.io/finalizer';

/** Flux takes a label or an annotation, in any letter case. */
export function hasFluxMark(object: Resource, key: string, value: string): boolean {
  return [annotationOf(object, key), object.metadata.labels?.[key]].some(
    (set) => set?.toLowerCase() === value,
  );
}

export function isFluxManager(type: TypeRef): boolean {
  return MANAGER_TYPES.some((one) => one.kind === type.kind && groupOf(one) === groupOf(type));
}
