/** Teardown's own labels and annotations, and the finalizers of Kubernetes itself. */

export const LABEL = { lock: 'kube-teardown/lock' } as const;

export const ANNOTATION = {
  pausedBy: 'kube-teardown/paused-by',
  lock: 'kube-teardown/lock',
  trail: 'kube-teardown/trail',
  suspendedBy: 'kube-teardown/suspended-by',
  touchedAt: 'kube-teardown/touched-at',
} as const;

export const FINALIZER = {
  foreground: 'foregroundDeletion',
  orphan: 'orphan',
  namespace: 'kubernetes',
  crd: 'customresourcecleanup.apiextensions.k8s.io',
  volumeClaim: 'kubernetes.io/pvc-protection',
  volume: 'kubernetes.io/pv-protection',
} as const;
