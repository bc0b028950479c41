import { entry, workload } from '@/lib/diagnose/finalizers/entry';

export const FINALIZERS = [
  entry(
    'finalizers.fluxcd.io',
    workload("Flux's kustomize-controller", 'kustomize-controller'),
    'everything in its inventory is left behind',
    'Kustomization',
  ),
  entry(
    'finalizers.fluxcd.io',
    workload("Flux's helm-controller", 'helm-controller'),
    'the Helm release and its HelmChart are left behind',
    'HelmRelease',
  ),
  entry('finalizers.fluxcd.io', { name: 'the Flux controller for its kind' }, 'its cleanup is skipped'),
];
