import { NOW, ago, annotated, deleted, event, held, object, ownedBy, withMeta } from '../objects';
import { going, HOUR, operator, pod, type Report } from './cluster';

const balancer = () => [
  ...operator('kube-system/aws-load-balancer-controller', {
    'networking.k8s.io': ['ingresses'],
    'elbv2.k8s.aws': ['targetgroupbindings'],
  }),
  object('networking.k8s.io/v1', 'IngressClass', 'alb', { spec: { controller: 'ingress.k8s.aws/alb' } }),
];
const grouped = (path: string) =>
  annotated(
    held(
      object('networking.k8s.io/v1', 'Ingress', path, { spec: { ingressClassName: 'alb' } }),
      'group.ingress.k8s.aws/shared',
    ),
    { 'alb.ingress.kubernetes.io/group.name': 'shared' },
  );
const AZURE = 'azure.microsoft.com/v1alpha1';
const azure = () =>
  operator('azureoperator-system/azureoperator-controller-manager', { 'azure.microsoft.com': ['*'] });

export const OBSTACLES: Report[] = [
  {
    source: 'aws-load-balancer-controller 3560: a shared balancer has too many target groups',
    objects: () => {
      const ingress = deleted(grouped('shop/extra'), 2 * HOUR);
      return [
        ...balancer(),
        grouped('shop/web'),
        ingress,
        event(
          ingress,
          'FailedDeployModel',
          "Failed deploy model due to TooManyUniqueTargetGroupsPerLoadBalancer: You have reached the maximum number of unique target groups that you can associate with a load balancer of type 'application': [100] status code: 400, request id: 5f1c",
        ),
      ];
    },
    cause: /extra/,
    says: /quota/,
    remedy: /Get below the quota/,
  },
  {
    source: 'aws-load-balancer-controller 1629: the members of a group disagree on their security groups',
    objects: () => {
      const members = [grouped('shop/web'), grouped('shop/api')];
      return [
        ...balancer(),
        ...members,
        deleted(grouped('shop/old'), 2 * HOUR),
        ...members.map((one, i) =>
          withMeta(
            event(
              one,
              'FailedBuildModel',
              'Failed build model due to conflicting securityGroups: [sg-070cc1589434f5fa7] | [subnet-057938d7384939be5]',
            ),
            { name: `e${i}`, uid: `e${i}` },
          ),
        ),
      ];
    },
    logs: {
      'kube-system/aws-load-balancer-controller': [
        JSON.stringify({
          level: 'error',
          ts: NOW / 1000 - 60,
          logger: 'controller',
          msg: 'Reconciler error',
          controller: 'ingress',
          name: 'shared',
          namespace: '',
          error: 'conflicting securityGroups: [sg-070cc1589434f5fa7] | [subnet-057938d7384939be5]',
        }),
      ],
    },
    cause: /Ingress\/api/,
    says: /every other Ingress.*conflicting securityGroups/,
    remedy: /Correct the error on/,
  },
  {
    source: 'azure-service-operator 1350: a database user owns a schema',
    objects: () => {
      const user = going(AZURE, 'AzureSQLUser', 'shop/app', 'azure.microsoft.com/finalizer', {
        spec: { server: 'sql', dbName: 'orders' },
        status: { provisioned: true, message: 'successfully provisioned' },
      });
      return [
        ...azure(),
        held(object(AZURE, 'AzureSqlServer', 'shop/sql'), 'azure.microsoft.com/finalizer'),
        held(object(AZURE, 'AzureSqlDatabase', 'shop/orders'), 'azure.microsoft.com/finalizer'),
        user,
        event(
          user,
          'FailedDelete',
          'Failed to delete resource: 1 error occurred:\n\t* mssql: The database principal owns a schema in the database, and cannot be dropped.\n\n',
        ),
      ];
    },
    cause: /AzureSQLUser\/app/,
    says: /depends on it/,
    remedy: /Remove what still depends/,
  },
  {
    source: 'rook 4973: a pool still holds images',
    objects: () => [
      ...operator('rook-ceph/rook-ceph-operator', { 'ceph.rook.io': ['*'] }),
      held(
        object('ceph.rook.io/v1', 'CephCluster', 'rook-ceph/rook-ceph', { status: { phase: 'Ready' } }),
        'cephcluster.ceph.rook.io',
      ),
      going('ceph.rook.io/v1', 'CephBlockPool', 'rook-ceph/block-pool-rwo', 'cephblockpool.ceph.rook.io', {
        status: { phase: 'Ready' },
      }),
    ],
    logs: {
      'rook-ceph/rook-ceph-operator': [
        '2026-05-04 11:59:39.211057 E | ceph-block-pool-controller: failed to reconcile failed to delete pool "block-pool-rwo". : failed to delete pool "block-pool-rwo": failed to check if pool "block-pool-rwo" has rbd images: pool "block-pool-rwo" contains images/snapshosts',
      ],
    },
    cause: /block-pool/,
    says: /still has block images or snapshots/,
    remedy: /Delete the claims, volumes and snapshots that use it/,
  },
  {
    source: 'redis-enterprise-k8s-docs 214: the cluster of a database is unhealthy',
    objects: () => {
      const cluster = going(
        'app.redislabs.com/v1',
        'RedisEnterpriseCluster',
        'default/harbor-cluster',
        'redbfinalizer.redisenterpriseclusters.app.redislabs.com',
      );
      const servers = ownedBy(
        cluster,
        object('apps/v1', 'StatefulSet', 'default/harbor-cluster', {
          spec: { replicas: 1, template: { spec: { containers: [{ name: 'node' }] } } },
          status: { observedGeneration: 1 },
        }),
      );
      return [
        ...operator('default/redis-enterprise-operator', { 'app.redislabs.com': ['*'] }),
        cluster,
        servers,
        ownedBy(
          servers,
          pod('default/harbor-cluster-0', {
            phase: 'Running',
            conditions: [{ type: 'Ready', status: 'False' }],
          }),
        ),
        going(
          'app.redislabs.com/v1alpha1',
          'RedisEnterpriseDatabase',
          'default/harbordb',
          'finalizer.redisenterprisedatabases.app.redislabs.com',
          {
            spec: { redisEnterpriseCluster: { name: 'harbor-cluster' } },
            status: { status: 'active', specStatus: 'Valid' },
          },
        ),
      ];
    },
    logs: {
      'default/redis-enterprise-operator': [
        JSON.stringify({
          level: 'info',
          ts: ago(60),
          logger: 'controller_redisenterprisecluster',
          msg: 'Cannot delete REC:',
          'Request.Namespace': 'default',
          'Request.Name': 'harbor-cluster',
          finalizers: ['redbfinalizer.redisenterpriseclusters.app.redislabs.com'],
        }),
      ],
    },
    cause: /harbor-cluster-0/,
    says: /is not ready/,
    remedy: /Get the Pod ready/,
  },
  {
    source: 'argo-cd 1644: an Application is deleted in the middle of a sync that never ends',
    objects: () => [
      ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
      object('argoproj.io/v1alpha1', 'AppProject', 'argocd/default'),
      going('argoproj.io/v1alpha1', 'Application', 'argocd/shop', 'resources-finalizer.argocd.argoproj.io', {
        operation: { sync: {} },
        spec: {
          project: 'default',
          destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
        },
        status: {
          operationState: {
            phase: 'Running',
            message: 'waiting for completion of hook /Pod/hook',
            startedAt: ago(3 * HOUR),
          },
        },
      }),
      annotated(pod('shop/hook'), { 'argocd.argoproj.io/hook': 'Sync' }),
    ],
    cause: /Application\/shop/,
    says: /still syncing/,
    remedy: /Terminate the sync/,
  },
];
