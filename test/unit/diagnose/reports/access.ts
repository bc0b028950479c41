import { core, held, object, ownedBy, saying } from '../objects';
import { definition, going, HOUR, klog, operator, unready, type Report } from './cluster';

const AZURE = 'azure.microsoft.com/v1alpha1';
const azure = () =>
  operator('azureoperator-system/azureoperator-controller-manager', { 'azure.microsoft.com': ['*'] });
const MANAGED = 'finalizer.managedresource.crossplane.io';

export const ACCESS: Report[] = [
  {
    source: 'crossplane 315: credentials without the role, so nothing was ever created',
    objects: () => [
      ...operator('crossplane-system/crossplane', { 'database.gcp.crossplane.io': ['*'] }),
      saying(
        going(
          'database.gcp.crossplane.io/v1alpha1',
          'CloudsqlInstance',
          'crossplane-system/postgresql-8c79',
          'finalizer.cloudsqlinstance.database.gcp.crossplane.io',
        ),
        'Failed',
        'True',
        'Failed to delete instance',
        'googleapi: Error 403: The client is not authorized to make this request., notAuthorized',
      ),
    ],
    cause: /postgresql/,
    says: /not authorized/,
    remedy: /grant it the permission/,
  },
  {
    source: 'cluster-api-provider-openstack 906: the credentials of a cluster are wrong',
    objects: () => {
      const infra = 'infrastructure.cluster.x-k8s.io/v1alpha3';
      const cluster = going(
        'cluster.x-k8s.io/v1alpha3',
        'Cluster',
        'default/demo',
        'cluster.cluster.x-k8s.io',
        {
          spec: { infrastructureRef: { apiVersion: infra, kind: 'OpenStackCluster', name: 'demo' } },
          status: { phase: 'Deleting' },
        },
      );
      return [
        ...operator('capi-system/capi-controller-manager', {
          'cluster.x-k8s.io': ['*'],
          'infrastructure.cluster.x-k8s.io': ['*'],
        }),
        ...operator('capo-system/capo-controller-manager', {
          'infrastructure.cluster.x-k8s.io': ['openstackclusters'],
        }),
        core('Secret', 'default/demo-cloud-config'),
        cluster,
        ownedBy(
          cluster,
          going(
            infra,
            'OpenStackCluster',
            'default/demo',
            'openstackcluster.infrastructure.cluster.x-k8s.io',
            { spec: { cloudsSecret: { name: 'demo-cloud-config', namespace: 'default' } } },
          ),
        ),
      ];
    },
    logs: {
      'capo-system/capo-controller-manager': [
        klog(
          'E',
          'controller-runtime/controller "msg"="Reconciler error" "error"="providerClient authentication err: Authentication failed" "controller"="openstackcluster" "name"="demo" "namespace"="default"',
        ),
      ],
    },
    cause: /OpenStackCluster/,
    says: /not authorized/,
    remedy: /Renew its credentials/,
  },
  {
    source: 'azure-service-operator 1254: the database of a user was deleted first',
    isMissed: true,
    missedAs: 'controller-error',
    objects: () => [
      ...azure(),
      definition(AZURE, 'AzureSqlDatabase'),
      held(object(AZURE, 'AzureSqlServer', 'shop/sql'), 'azure.microsoft.com/finalizer'),
      going(AZURE, 'AzureSQLManagedUser', 'shop/sqluser', 'azure.microsoft.com/finalizer', {
        spec: { server: 'sql', dbName: 'orders', resourceGroup: 'shop' },
        status: {
          provisioned: true,
          message:
            "PingContext failed: Login error: mssql: Login failed for user '<token-identified principal>'.",
        },
      }),
    ],
    cause: /sqluser/,
    says: /database/,
    remedy: /already gone/,
  },
  {
    source: 'provider-helm 115: a release outlives the cluster of the same composition',
    objects: () => [
      going('helm.crossplane.io/v1beta1', 'ProviderConfig', 'gke', 'in-use.crossplane.io', {
        spec: {
          credentials: {
            source: 'Secret',
            secretRef: { name: 'gke-kubeconfig', namespace: 'crossplane-system', key: 'kubeconfig' },
          },
        },
      }),
      core('Secret', 'crossplane-system/gcp-credentials'),
      unready(
        going('helm.crossplane.io/v1beta1', 'Release', 'ingress', MANAGED, {
          spec: { forProvider: { namespace: 'ingress' }, providerConfigRef: { name: 'gke' } },
        }),
        'ReconcileError',
        'connect failed: cannot get provider credentials: cannot get credentials secret: Secret "gke-kubeconfig" not found',
        HOUR,
        'Synced',
      ),
    ],
    cause: /gke-kubeconfig/,
    says: /gone/,
    remedy: /^Let go if the cluster/,
  },
];
