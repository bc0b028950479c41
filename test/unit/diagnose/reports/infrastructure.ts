import type { KubeObject } from '@/lib/model/kube-object';
import { held, object, ownedBy, withMeta } from '../objects';
import { definition, going, HOUR, klog, operator, reconcilerError, unready, type Report } from './cluster';

const CAPI = 'cluster.x-k8s.io/v1beta1';
const INFRA = 'infrastructure.cluster.x-k8s.io/v1beta1';
const inDemo = (base: KubeObject) => withMeta(base, { labels: { 'cluster.x-k8s.io/cluster-name': 'demo' } });
const clusterApi = (provider: string, resources: string[]) => [
  ...operator('capi-system/capi-controller-manager', {
    'cluster.x-k8s.io': ['*'],
    'infrastructure.cluster.x-k8s.io': ['*'],
  }),
  ...operator(`${provider}-system/${provider}-controller-manager`, {
    'infrastructure.cluster.x-k8s.io': resources,
  }),
];
const clusterOn = (kind: string) =>
  going(CAPI, 'Cluster', 'default/demo', 'cluster.cluster.x-k8s.io', {
    spec: { infrastructureRef: { apiVersion: INFRA, kind, name: 'demo' } },
    status: { phase: 'Deleting' },
  });
const machineOn = (kind: string) =>
  inDemo(
    going(CAPI, 'Machine', 'default/demo-md-1', 'machine.cluster.x-k8s.io', {
      spec: { clusterName: 'demo', infrastructureRef: { apiVersion: INFRA, kind, name: 'demo-md-1' } },
      status: { phase: 'Deleting' },
    }),
  );

export const INFRASTRUCTURE: Report[] = [
  {
    source: 'cluster-api-provider-aws 2606: the provider was installed with invalid credentials',
    objects: () => {
      const cluster = clusterOn('AWSCluster');
      return [
        ...clusterApi('capa', ['awsclusters']),
        cluster,
        ownedBy(
          cluster,
          inDemo(
            unready(
              going(INFRA, 'AWSCluster', 'default/demo', 'awscluster.infrastructure.cluster.x-k8s.io'),
              'VpcReconciliationFailed',
              'failed to describe VPCs: AuthFailure: AWS was not able to validate the provided access credentials\n\tstatus code: 401',
              3 * HOUR,
              'VpcReady',
            ),
          ),
        ),
      ];
    },
    cause: /AWSCluster/,
    says: /not authorized/,
    remedy: /Renew its credentials/,
  },
  {
    source: 'k0rdent/kcm 151: the AWSCluster went before its machines',
    objects: () => {
      const [cluster, machine] = [clusterOn('AWSCluster'), machineOn('AWSMachine')];
      return [
        ...clusterApi('capa', ['awsclusters', 'awsmachines']),
        definition(INFRA, 'AWSCluster'),
        cluster,
        ownedBy(cluster, machine),
        ownedBy(
          machine,
          inDemo(
            going(INFRA, 'AWSMachine', 'default/demo-md-1', 'awsmachine.infrastructure.cluster.x-k8s.io', {
              spec: { providerID: 'aws:///us-east-2a/i-0a1b2c3d4e5f60718' },
            }),
          ),
        ),
      ];
    },
    logs: {
      'capa-system/capa-controller-manager': [
        klog(
          'I',
          '"AWSCluster or AWSManagedControlPlane is not ready yet" controller="awsmachine" controllerKind="AWSMachine" AWSMachine="default/demo-md-1" namespace="default" name="demo-md-1" machine="default/demo-md-1" cluster="default/demo"',
        ),
      ],
    },
    cause: /AWSCluster\/demo/,
    says: /gone/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'cluster-api 9692: a VM still has disks, because the deletion of a cluster skips the drain',
    objects: () => {
      const [cluster, machine] = [clusterOn('VCDCluster'), machineOn('VCDMachine')];
      return [
        ...clusterApi('capvcd', ['vcdclusters', 'vcdmachines']),
        cluster,
        ownedBy(
          cluster,
          inDemo(
            held(object(INFRA, 'VCDCluster', 'default/demo'), 'vcdcluster.infrastructure.cluster.x-k8s.io'),
          ),
        ),
        ownedBy(cluster, machine),
        ownedBy(
          machine,
          inDemo(
            going(INFRA, 'VCDMachine', 'default/demo-md-1', 'vcdmachine.infrastructure.cluster.x-k8s.io'),
          ),
        ),
      ];
    },
    logs: {
      'capvcd-system/capvcd-controller-manager': [
        reconcilerError(
          'VCDMachine default/demo-md-1',
          'error deleting VM [demo-md-1] since named disk [pvc-41c2] is attached',
        ),
      ],
    },
    cause: /VCDMachine/,
    says: /named disk/,
    remedy: /Remove what still depends/,
  },
];
