import { ago, deleted, event, held, inForeground, object, ownedBy, saying, withMeta } from '../objects';
import { definition, going, HOUR, operator, pod, type Report } from './cluster';

const ARGO = 'argoproj.io/v1alpha1';
const argo = () => [
  ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
  object(ARGO, 'AppProject', 'argocd/default'),
];

export const FINALIZERS: Report[] = [
  {
    source: 'operator-sdk 4383: the tutorial undeploys the operator first',
    objects: () => [
      deleted(
        held(definition('demo.example.com/v1alpha1', 'Nginx'), 'customresourcecleanup.apiextensions.k8s.io'),
        2 * HOUR,
      ),
      saying(
        going('demo.example.com/v1alpha1', 'Nginx', 'default/sample', 'uninstall-helm-release'),
        'Deployed',
        'True',
        'InstallSuccessful',
      ),
    ],
    cause: /sample/,
    says: /likely uninstalled/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'argo-cd 19571: the cluster is gone, and the finalizer of a post-delete hook stays',
    objects: () => [
      ...argo(),
      going(ARGO, 'Application', 'argocd/shop', 'post-delete-finalizer.argocd.argoproj.io/cleanup', {
        spec: { project: 'default', destination: { name: 'edge', namespace: 'shop' } },
        status: {
          conditions: [
            {
              type: 'InvalidSpecError',
              message: 'unable to find destination server: there are no clusters with this name: edge',
              lastTransitionTime: ago(3 * HOUR),
            },
          ],
        },
      }),
    ],
    cause: /Application\/shop/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'argo-cd 1329: a parent deleted the project and the namespace of its child, but not the child',
    objects: () => [
      ...argo(),
      going(ARGO, 'Application', 'argocd/test-app', 'resources-finalizer.argocd.argoproj.io', {
        spec: {
          project: 'default',
          destination: { server: 'https://kubernetes.default.svc', namespace: 'argocd' },
        },
        status: {
          resources: [
            {
              group: 'argoproj.io',
              version: 'v1alpha1',
              kind: 'Application',
              namespace: 'argocd',
              name: 'joe',
            },
          ],
          conditions: [
            {
              type: 'DeletionError',
              message:
                'Operation cannot be fulfilled on namespaces "joe": The system is ensuring all content is removed from this namespace. Upon completion, this namespace will automatically be purged by the system.',
            },
          ],
        },
      }),
      withMeta(
        object(ARGO, 'Application', 'argocd/joe', {
          spec: {
            project: 'joe',
            destination: { server: 'https://kubernetes.default.svc', namespace: 'joe' },
          },
          status: {
            conditions: [
              {
                type: 'InvalidSpecError',
                message: 'Application referencing project joe which does not exist',
              },
            ],
          },
        }),
        { labels: { 'app.kubernetes.io/instance': 'test-app' } },
      ),
    ],
    cause: /Application\/joe/,
    says: /not being deleted/,
    remedy: /Tear down/,
  },
  {
    source: 'k8up 554: the Pod of a finished Job keeps its tracking finalizer',
    objects: () => {
      const job = saying(
        inForeground(object('batch/v1', 'Job', 'shop/backup'), 2 * HOUR),
        'Complete',
        'True',
      );
      return [
        job,
        ownedBy(
          job,
          deleted(
            held(pod('shop/backup-ptzxv', { phase: 'Succeeded' }), 'batch.kubernetes.io/job-tracking'),
            2 * HOUR,
          ),
        ),
      ];
    },
    cause: /backup-ptzxv/,
    says: /has finished too/,
    remedy: /^Remove the finalizer/,
  },
  {
    source: 'kubevirt 10407: the cleanup of a VM that never started fails on its node',
    objects: () => [
      ...operator('kubevirt/virt-controller', { 'kubevirt.io': ['*'] }),
      ...operator('kubevirt/virt-handler', { 'kubevirt.io': ['virtualmachineinstances'] }),
      going('kubevirt.io/v1', 'VirtualMachineInstance', 'shop/vm-1', 'foregroundDeleteVirtualMachine', {
        status: { phase: 'Failed', nodeName: 'node-a' },
      }),
    ],
    logs: {
      'kubevirt/virt-handler': [
        JSON.stringify({
          component: 'virt-handler',
          level: 'info',
          msg: 're-enqueuing VirtualMachineInstance shop/vm-1',
          pos: 'vm.go:1474',
          reason: "error unmounting kernel artifacts: kernel artifacts record wasn't found",
          timestamp: ago(60),
        }),
      ],
    },
    cause: /vm-1/,
    says: /kernel artifacts/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'messaging-topology-operator 195: a user that was never created has no Secret',
    objects: () => {
      const user = going(
        'rabbitmq.com/v1beta1',
        'User',
        'shop/worker',
        'deletion.finalizers.users.rabbitmq.com',
        { spec: { rabbitmqClusterReference: { name: 'broker' } } },
      );
      return [
        ...operator('rabbitmq-system/messaging-topology-operator', { 'rabbitmq.com': ['users'] }),
        object('rabbitmq.com/v1beta1', 'RabbitmqCluster', 'shop/broker'),
        user,
        event(user, 'FailedDelete', 'failed to retrieve user credentials secret from status', 240),
      ];
    },
    cause: /worker/,
    says: /never created/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'cloud-on-k8s 1275: the operator wrote a malformed finalizer',
    isMissed: true,
    objects: () => [
      ...operator('elastic-system/elastic-operator', { 'elasticsearch.k8s.elastic.co': ['elasticsearches'] }),
      going(
        'elasticsearch.k8s.elastic.co/v1alpha1',
        'Elasticsearch',
        'e2e/sample',
        'secure-settings.finalizers..k8s.elastic.co',
      ),
    ],
    logs: {
      'elastic-system/elastic-operator': [
        JSON.stringify({
          level: 'info',
          ts: ago(60),
          logger: 'finalizer',
          msg: 'Registering finalizer',
          finalizer_name: 'secure-settings.finalizers..k8s.elastic.co',
          namespace: 'e2e',
          name: 'sample',
        }),
      ],
    },
    cause: /sample/,
    says: /malformed/,
    remedy: /remove the finalizer/,
  },
];
