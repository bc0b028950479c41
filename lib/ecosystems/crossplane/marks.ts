export const LABEL = {
  composite: 'crossplane.io/composite',
  claimName: 'crossplane.io/claim-name',
  claimNamespace: 'crossplane.io/claim-namespace',
  inUse: 'crossplane.io/in-use',
  providerProtection: 'crossplane.io/provider-protection',
  managedResourceDefinition: 'apiextensions.crossplane.io/mrd',
} as const;

export const ANNOTATION = {
  paused: 'crossplane.io/paused',
  externalName: 'crossplane.io/external-name',
  compositionResourceName: 'crossplane.io/composition-resource-name',
  createPending: 'crossplane.io/external-create-pending',
  createSucceeded: 'crossplane.io/external-create-succeeded',
  createFailed: 'crossplane.io/external-create-failed',
  deletionAttempt: 'usage.crossplane.io/deletion-attempt-with-policy',
} as const;

export const FINALIZER = {
  managed: 'finalizer.managedresource.crossplane.io',
  composite: 'composite.apiextensions.crossplane.io',
  claim: 'finalizer.apiextensions.crossplane.io',
  usage: 'usage.apiextensions.crossplane.io',
  configInUse: 'in-use.crossplane.io',
  configUsage: 'finalizer.providerconfigusage.crossplane.io',
  xrdDefined: 'defined.apiextensions.crossplane.io',
  xrdOffered: 'offered.apiextensions.crossplane.io',
  /** Followed by the UID of a provider-kubernetes Object. */
  referredByPrefix: 'kubernetes.crossplane.io/referred-by-object-',
} as const;
