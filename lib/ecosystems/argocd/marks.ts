import type { TypeRef } from '@/lib/model/ref';

export const APPLICATION: TypeRef = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
export const APP_PROJECT: TypeRef = { ...APPLICATION, kind: 'AppProject' };
export const APPLICATION_SET: TypeRef = { ...APPLICATION, kind: 'ApplicationSet' };

export const ANNOTATION = {
  trackingId: 'argocd.argoproj.io/tracking-id',
  installationId: 'argocd.argoproj.io/installation-id',
  syncOptions: 'argocd.argoproj.io/sync-options',
  syncWave: 'argocd.argoproj.io/sync-wave',
  skipReconcile: 'argocd.argoproj.io/skip-reconcile',
  refresh: 'argocd.argoproj.io/refresh',
  deletionApproved: 'argocd.argoproj.io/deletion-approved',
  hook: 'argocd.argoproj.io/hook',
  // Argo CD makes up an owner from each of these two.
  tokenAccount: 'kubernetes.io/service-account.uid',
  operatorGroup: 'olm.operatorGroup',
} as const;

/** Each may be followed by a slash and more. */
export const FINALIZER = {
  resources: 'resources-finalizer.argocd.argoproj.io',
  postDelete: 'post-delete-finalizer.argocd.argoproj.io',
  preDelete: 'pre-delete-finalizer.argocd.argoproj.io',
} as const;
