import { defineKind } from '../kinds';
import { configKinds, managedKind } from '../platforms/catalog';

const ARGO = 'argoproj.io/v1alpha1';
const PROVIDER_KUBERNETES = 'kubernetes.crossplane.io';
const { config, configUsage } = configKinds('v1', PROVIDER_KUBERNETES);

export const GITOPS = {
  application: defineKind(ARGO, 'Application', { namespaced: true, shortNames: ['app', 'apps'] }),
  applicationSet: defineKind(ARGO, 'ApplicationSet', { namespaced: true, shortNames: ['appset'] }),
  project: defineKind(ARGO, 'AppProject', { namespaced: true, shortNames: ['appproj'] }),
  kustomization: defineKind('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
    namespaced: true,
    shortNames: ['ks'],
  }),
  helmRelease: defineKind('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
    namespaced: true,
    shortNames: ['hr'],
  }),
  resourceSet: defineKind('fluxcd.controlplane.io/v1', 'ResourceSet', {
    namespaced: true,
    shortNames: ['rset'],
  }),
  object: managedKind('v1', PROVIDER_KUBERNETES, 'Object'),
  objectConfig: config,
  objectConfigUsage: configUsage,
};
