import { entry, maybeHidden, workload, type Remover } from '@/lib/diagnose/finalizers/entry';
import type { Ecosystem } from './ecosystem';

function clusterApi(title: string, name: string, provider: string): Remover {
  return maybeHidden(workload(title, name, `cluster.x-k8s.io/provider=${provider}`));
}

const capi = clusterApi('Cluster API', 'capi-controller-manager', 'cluster-api');
const rook = workload('the Rook operator', 'rook-ceph-operator');
const karpenter = maybeHidden(workload('Karpenter', 'karpenter'));
const awsBalancer = workload('the AWS Load Balancer Controller', 'aws-load-balancer-controller');

const CLUSTERS = [
  entry('cluster.cluster.x-k8s.io', capi, "the cluster's parts go in no order, and can be stranded"),
  entry(
    ['machine.cluster.x-k8s.io', 'machinepool.cluster.x-k8s.io'],
    capi,
    'nodes are not drained, and machines can be left running',
  ),
  entry(
    'kubeadm.controlplane.cluster.x-k8s.io',
    clusterApi(
      'the kubeadm control plane provider',
      'capi-kubeadm-control-plane-controller-manager',
      'control-plane-kubeadm',
    ),
    'the control plane goes out of order',
  ),
  entry(
    'awscluster.infrastructure.cluster.x-k8s.io',
    clusterApi('Cluster API Provider AWS', 'capa-controller-manager', 'infrastructure-aws'),
    'the VPC, NAT gateways and load balancer are left behind',
  ),
  entry('karpenter.sh/termination', karpenter, 'the instance is left running'),
  entry(
    'karpenter.k8s.aws/termination',
    karpenter,
    'the instance profile and launch templates are left behind',
  ),
  entry(
    'controller.cattle.io/namespace-auth',
    { name: 'Rancher' },
    "the project's role bindings are left behind",
  ),
  entry(
    'operators.coreos.com/csv-cleanup',
    workload('Operator Lifecycle Manager', 'olm-operator'),
    'cluster roles and webhooks are left behind',
  ),
];

const CLOUDS = [
  entry(
    'finalizers.*.services.k8s.aws/*',
    { name: 'the ACK controller for its service' },
    'the AWS resource is left behind',
  ),
  entry(
    'cnrm.cloud.google.com/finalizer',
    maybeHidden(workload('Config Connector', 'cnrm-controller-manager')),
    'the Google Cloud resource is left behind',
  ),
  entry(
    'cnrm.cloud.google.com/deletion-defender',
    maybeHidden(workload("Config Connector's deletion defender", 'cnrm-deletiondefender')),
    'an uninstall of Config Connector can delete the cloud resource',
  ),
  entry(
    'configconnector.cnrm.cloud.google.com/finalizer',
    maybeHidden(workload('the Config Connector operator', 'configconnector-operator')),
    'its controllers and their roles are left behind',
  ),
  entry(
    'serviceoperator.azure.com/finalizer',
    workload('Azure Service Operator', 'azureserviceoperator-controller-manager'),
    'the Azure resource is left behind',
  ),
  entry(
    ['service.k8s.aws/resources', 'ingress.k8s.aws/resources', 'group.ingress.k8s.aws/*'],
    awsBalancer,
    'the load balancer, its target groups and its security groups are left behind',
  ),
  entry('elbv2.k8s.aws/resources', awsBalancer, 'targets and security group rules are left behind'),
  entry(
    'networking.gke.io/neg-finalizer',
    { name: "GKE's ingress controller" },
    'network endpoint groups are left behind',
  ),
];

const ADD_ONS = [
  entry(
    ['acme.cert-manager.io/finalizer', 'finalizer.acme.cert-manager.io'],
    workload('cert-manager', 'cert-manager'),
    'the DNS record and the solver objects are left behind',
  ),
  entry('ceph.rook.io/disaster-protection', rook, 'the keys needed to recover the storage cluster are lost'),
  entry('*.ceph.rook.io', rook, 'pools and data on the hosts are left behind, and data can be lost'),
  entry('longhorn.io', workload('Longhorn', 'longhorn-manager'), 'replica data is left on the nodes'),
  entry('finalizer.keda.sh', workload('KEDA', 'keda-operator'), 'the replica count is not restored'),
  entry(
    'strimzi.io/topic-operator',
    maybeHidden(workload("Strimzi's topic operator", 'entity-operator')),
    'the Kafka topic is left behind',
  ),
  entry(
    'pushsecret.externalsecrets.io/finalizer',
    workload('External Secrets', 'external-secrets'),
    'the remote secret is left behind',
  ),
  entry(
    'istio-finalizer.install.istio.io',
    workload('the Istio operator', 'istio-operator'),
    "the mesh's control plane and webhooks are left behind",
  ),
];

export const operators: Ecosystem = { name: 'operators', finalizers: [...CLUSTERS, ...CLOUDS, ...ADD_ONS] };
