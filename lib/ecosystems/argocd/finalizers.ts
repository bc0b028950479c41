import { entry, maybeHidden, workload } from '@/lib/diagnose/finalizers/entry';

const argo = maybeHidden(workload("Argo CD's application controller", 'argocd-application-controller'));

export const FINALIZERS = [
  entry(
    'resources-finalizer.argocd.argoproj.io*',
    argo,
    'its Applications cannot finish deleting',
    'AppProject',
  ),
  entry('resources-finalizer.argocd.argoproj.io*', argo, 'everything that it deployed is left behind'),
  entry('*-delete-finalizer.argocd.argoproj.io*', argo, 'its delete hooks never run'),
  entry('argocd.argoproj.io/hook-finalizer', argo, "the sync can miss this hook's result"),
];
