/** The labels, annotations and finalizers that Teardown reads or writes. */

export const LABEL = {
  composite: 'crossplane.io/composite',
  claimName: 'crossplane.io/claim-name',
  claimNamespace: 'crossplane.io/claim-namespace',
  inUse: 'crossplane.io/in-use',
  lock: 'kube-teardown/lock',
} as const;

export const ANNOTATION = {
  paused: 'crossplane.io/paused',
  externalName: 'crossplane.io/external-name',
  compositionResourceName: 'crossplane.io/composition-resource-name',
  createPending: 'crossplane.io/external-create-pending',
  createSucceeded: 'crossplane.io/external-create-succeeded',
  createFailed: 'crossplane.io/external-create-failed',
  deletionAttempt: 'usage.crossplane.io/deletion-attempt-with-policy',
  pausedBy: 'kube-teardown/paused-by',
  lock: 'kube-teardown/lock',
  trail: 'kube-teardown/trail',
  suspendedBy: 'kube-teardown/suspended-by',
  touchedAt: 'kube-teardown/touched-at',
  trackingId: 'argocd.argoproj.io/tracking-id',
  installationId: 'argocd.argoproj.io/installation-id',
  syncOptions: 'argocd.argoproj.io/sync-options',
  syncWave: 'argocd.argoproj.io/sync-wave',
  skipReconcile: 'argocd.argoproj.io/skip-reconcile',
  refresh: 'argocd.argoproj.io/refresh',
  deletionApproved: 'argocd.argoproj.io/deletion-approved',
  fluxPrune: 'kustomize.toolkit.fluxcd.io/prune',
  fluxReconcile: 'kustomize.toolkit.fluxcd.io/reconcile',
  fluxApply: 'kustomize.toolkit.fluxcd.io/ssa',
  fluxDrift: 'helm.toolkit.fluxcd.io/driftDetection',
  reconcileRequest: 'reconcile.fluxcd.io/requestedAt',
  flowControlUpdate: 'apf.kubernetes.io/autoupdate-spec',
  helmRelease: 'meta.helm.sh/release-name',
  helmNamespace: 'meta.helm.sh/release-namespace',
  helmPolicy: 'helm.sh/resource-policy',
} as const;

export const FINALIZER = {
  managed: 'finalizer.managedresource.crossplane.io',
  composite: 'composite.apiextensions.crossplane.io',
  claim: 'finalizer.apiextensions.crossplane.io',
  usage: 'usage.apiextensions.crossplane.io',
  configInUse: 'in-use.crossplane.io',
  configUsage: 'finalizer.providerconfigusage.crossplane.io',
  foreground: 'foregroundDeletion',
  orphan: 'orphan',
  namespace: 'kubernetes',
  crd: 'customresourcecleanup.apiextensions.k8s.io',
  xrdDefined: 'defined.apiextensions.crossplane.io',
  xrdOffered: 'offered.apiextensions.crossplane.io',
  volumeClaim: 'kubernetes.io/pvc-protection',
  volume: 'kubernetes.io/pv-protection',
  /** These two may be followed by a slash and more. */
  argoResources: 'resources-finalizer.argocd.argoproj.io',
  argoPreDelete: 'pre-delete-finalizer.argocd.argoproj.io',
  flux: 'finalizers.fluxcd.io',
  /** Followed by the UID of a provider-kubernetes Object. */
  referredByPrefix: 'kubernetes.crossplane.io/referred-by-object-',
} as const;
