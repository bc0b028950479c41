import { event, held, object, ownedBy } from '../objects';
import { definition, going, HOUR, operator, unready, type Report } from './cluster';

const INFRA = 'infrastructure.cluster.x-k8s.io/v1beta1';
const MANAGED = 'finalizer.managedresource.crossplane.io';
const connected = (apiVersion: string, kind: string, path: string, message: string) =>
  unready(
    held(
      going(apiVersion, kind, path, 'cnrm.cloud.google.com/finalizer'),
      'cnrm.cloud.google.com/deletion-defender',
    ),
    'DeleteFailed',
    message,
  );
const connector = () => [
  ...operator('cnrm-system/cnrm-controller-manager', {
    'container.cnrm.cloud.google.com': ['*'],
    'sql.cnrm.cloud.google.com': ['*'],
  }),
  ...operator('cnrm-system/cnrm-deletiondefender', {
    'container.cnrm.cloud.google.com': ['*'],
    'sql.cnrm.cloud.google.com': ['*'],
  }),
];

export const PROVIDERS: Report[] = [
  {
    source: 'provider-pagerduty 9: the refresh of a policy that was deleted by hand fails with no reason',
    objects: () => {
      const policy = going('escalation.pagerduty.crossplane.io/v1alpha1', 'Policy', 'on-call', MANAGED, {
        spec: { forProvider: {} },
      });
      return [
        unready(
          policy,
          'ReconcileError',
          'observe failed: cannot run refresh: refresh failed: ',
          HOUR,
          'Synced',
        ),
        event(policy, 'CannotObserveExternalResource', 'cannot run refresh: refresh failed: '),
      ];
    },
    cause: /on-call/,
    says: /fails to look it up/,
    remedy: /still exists/,
  },
  {
    source: 'provider-upjet-aws 168: two fields of the spec conflict, so nothing can be observed',
    objects: () => [
      unready(
        going('autoscaling.aws.upbound.io/v1beta1', 'AutoscalingGroup', 'workers', MANAGED, {
          spec: { forProvider: { region: 'us-east-1' } },
        }),
        'ReconcileError',
        'observe failed: cannot run refresh: refresh failed: Conflicting configuration arguments: "availability_zones": conflicts with vpc_zone_identifier',
        5 * HOUR,
        'Synced',
      ),
    ],
    cause: /workers/,
    says: /rejects what its spec asks for/,
    remedy: /Correct the fields/,
  },
  {
    source: 'registration-operator 215: the kubeconfig of a detached klusterlet was never made',
    objects: () => [
      ...operator('open-cluster-management/klusterlet', {
        'operator.open-cluster-management.io': ['klusterlets'],
      }),
      unready(
        going(
          'operator.open-cluster-management.io/v1',
          'Klusterlet',
          'edge',
          'operator.open-cluster-management.io/klusterlet-cleanup',
          { spec: { deployOption: { mode: 'Detached' } } },
        ),
        'KlusterletPrepareFailed',
        'Failed to build managed cluster clients: secrets "external-managed-kubeconfig" not found',
        5 * HOUR,
        'ReadyToApply',
      ),
    ],
    cause: /external-managed-kubeconfig/,
    says: /is gone/,
    remedy: /Restore/,
  },
  {
    source: 'cluster-api-provider-hetzner 832: nothing removes the finalizer of a template',
    objects: () => [
      ...operator('caph-system/caph-controller-manager', {
        'infrastructure.cluster.x-k8s.io': ['hcloudmachinetemplates', 'hcloudmachines'],
      }),
      definition('cluster.x-k8s.io/v1beta1', 'Cluster'),
      ownedBy(
        object('cluster.x-k8s.io/v1beta1', 'Cluster', 'fleet/edge'),
        going(
          INFRA,
          'HCloudMachineTemplate',
          'fleet/edge-md-0',
          'hcloudmachine.infrastructure.cluster.x-k8s.io',
        ),
        false,
      ),
    ],
    cause: /Cluster\/edge/,
    says: /gone.*needs that owner/,
    remedy: /then remove the finalizer/,
  },
  {
    source: 'cluster-api-provider-hetzner 2276: a machine outlives the Machine that owns it',
    objects: () => [
      ...operator('caph-system/caph-controller-manager', {
        'infrastructure.cluster.x-k8s.io': ['hcloudmachinetemplates', 'hcloudmachines'],
      }),
      object('cluster.x-k8s.io/v1beta1', 'Machine', 'fleet/edge-b'),
      ownedBy(
        object('cluster.x-k8s.io/v1beta1', 'Machine', 'fleet/edge-a'),
        going(INFRA, 'HCloudMachine', 'fleet/edge-a', 'infrastructure.cluster.x-k8s.io/hcloudmachine', {
          spec: { providerID: 'hcloud://4711' },
          status: { ready: true },
        }),
      ),
    ],
    logs: { 'caph-system/caph-controller-manager': [] },
    cause: /^Machine\/edge-a/,
    says: /is gone/,
    remedy: /Clean up by hand.*hcloud:\/\/4711/,
  },
  {
    source: 'k8s-config-connector 92: the project of a cluster was deleted',
    objects: () => [
      ...connector(),
      connected(
        'container.cnrm.cloud.google.com/v1beta1',
        'ContainerCluster',
        'infra/cluster-b',
        'Delete call failed: error fetching live state: error reading underlying resource: Cluster "cluster-b" has status "ERROR" with message "(1) Google Compute Engine: Project #1234 has been deleted (2) Google Compute Engine: Project 1234 has been scheduled for deletion and cannot be used for API calls."',
      ),
    ],
    cause: /cluster-b/,
    says: /gone already/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'k8s-config-connector 6863: the cloud answers 403 for an instance that it has deleted',
    isMissed: true,
    missedAs: 'external-refused',
    objects: () => [
      ...connector(),
      connected(
        'sql.cnrm.cloud.google.com/v1beta1',
        'SQLInstance',
        'infra/replica',
        'Delete call failed: deleting SQLInstance replica failed: googleapi: Error 403: The caller does not have permission, forbidden',
      ),
    ],
    cause: /replica/,
    says: /gone already/,
    remedy: /already gone, and then letting go/,
  },
];
