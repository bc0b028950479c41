import { ago, object } from '../objects';
import { going, operator, type Report } from './cluster';

const ARGO = 'argoproj.io/v1alpha1';
const argo = () => [
  ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
  ...operator('argocd/argocd-applicationset-controller', {
    'argoproj.io': ['applications', 'applicationsets'],
  }),
  object(ARGO, 'AppProject', 'argocd/default'),
];

export const GITOPS: Report[] = [
  {
    source: 'argo-cd 7330: an ApplicationSet has a finalizer that is only for Applications',
    isMissed: true,
    objects: () => [
      ...argo(),
      going(ARGO, 'ApplicationSet', 'argocd/root', 'resources-finalizer.argocd.argoproj.io'),
    ],
    cause: /root/,
    says: /only from Applications/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'argocd-diff-preview 414: a pre-delete hook needs a namespace that does not exist',
    isMissed: true,
    missedAs: 'already-gone',
    objects: () => [
      ...argo(),
      going(ARGO, 'Application', 'argocd/zookeeper', 'pre-delete-finalizer.argocd.argoproj.io', {
        spec: {
          project: 'default',
          destination: { server: 'https://kubernetes.default.svc', namespace: 'zookeeper-operator' },
        },
        status: {
          conditions: [
            {
              type: 'DeletionError',
              message: 'error executing pre-delete hooks: namespaces "zookeeper-operator" not found',
              lastTransitionTime: ago(60),
            },
            {
              type: 'SharedResourceWarning',
              message:
                'ClusterRole/zookeeper-operator-pre-delete is part of applications argocd/zookeeper and other',
              lastTransitionTime: ago(180),
            },
          ],
        },
      }),
    ],
    cause: /Namespace\/zookeeper-operator/,
    says: /hook/,
    remedy: /remove the finalizer/,
  },
];
