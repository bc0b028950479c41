import { ago, deleted, event, held, object, saying } from '../objects';
import {
  definition,
  going,
  goingNamespace,
  HOUR,
  logged,
  operator,
  pod,
  webhook,
  type Report,
} from './cluster';

const balancer = (path: string) =>
  going('v1', 'Service', path, 'service.kubernetes.io/load-balancer-cleanup', {
    spec: { type: 'LoadBalancer' },
  });
const challenge = (path: string, reason: string) =>
  going('acme.cert-manager.io/v1', 'Challenge', path, 'finalizer.acme.cert-manager.io', {
    spec: {
      dnsName: 'shop.example.org',
      type: 'HTTP-01',
      issuerRef: { kind: 'ClusterIssuer', name: 'letsencrypt' },
    },
    status: { presented: true, processing: true, state: 'pending', reason },
  });
const PROPAGATION = "Waiting for HTTP-01 challenge propagation: wrong status code '503', expected '200'";
const GATEWAY = 'gateway.networking.k8s.io/v1';

export const NETWORKING: Report[] = [
  {
    source: 'cloud-provider-openstack 1931: the lookup of a load balancer that is gone fails with 500',
    objects: () => {
      const service = balancer('demo/web');
      return [
        ...operator('kube-system/openstack-cloud-controller-manager', {
          '': ['services', 'services/status', 'nodes'],
        }),
        service,
        event(
          service,
          'SyncLoadBalancerFailed',
          'Error syncing load balancer: failed to check if load balancer exists before cleanup: Internal Server Error',
        ),
      ];
    },
    cause: /Service\/web/,
    says: /gone already/,
    remedy: /still exists, and let go/,
  },
  {
    source: 'kubernetes 100855: the resource group of a load balancer was deleted',
    objects: () => {
      const service = balancer('shop/web');
      return [
        service,
        event(service, 'UnAvailableLoadBalancer', 'There are no available nodes for LoadBalancer', 1800),
        event(
          service,
          'SyncLoadBalancerFailed',
          `Error syncing load balancer: failed to check if load balancer exists before cleanup: Retriable: false, RetryAfter: 0s, HTTPStatusCode: 404, RawError: {"error":{"code":"ResourceGroupNotFound","message":"Resource group 'foo' could not be found."}}`,
        ),
      ];
    },
    cause: /Service\/web/,
    says: /gone already/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'aws-load-balancer-controller 4341: the webhook wants the class of an Ingress, which went first',
    objects: () => [
      ...operator('kube-system/aws-load-balancer-controller', {
        'networking.k8s.io': ['ingresses'],
        'elbv2.k8s.aws': ['targetgroupbindings'],
      }),
      webhook('vingress.elbv2.k8s.aws', 'kube-system/aws-load-balancer-controller', 'networking.k8s.io', [
        'ingresses',
      ]),
      object('networking.k8s.io/v1', 'IngressClass', 'nginx'),
      ...[
        going('networking.k8s.io/v1', 'Ingress', 'shop/web', 'ingress.k8s.aws/resources', {
          spec: { ingressClassName: 'alb' },
        }),
      ].flatMap((ingress) => [
        ingress,
        event(
          ingress,
          'FailedRemoveFinalizer',
          'Failed remove finalizer due to admission webhook "vingress.elbv2.k8s.aws" denied the request: invalid ingress class: IngressClass.networking.k8s.io "alb" not found',
        ),
      ]),
    ],
    cause: /vingress/,
    says: /IngressClass.*not found/,
    remedy: /what it asks for/,
  },
  {
    source: 'cert-manager 3474: the controller went with its namespace, and a challenge has an old error',
    objects: () => [
      goingNamespace('cert-manager'),
      ...operator('cert-manager/cert-manager', { 'acme.cert-manager.io': ['challenges', 'orders'] }).filter(
        ({ metadata }) => !metadata.namespace,
      ),
      object('cert-manager.io/v1', 'ClusterIssuer', 'letsencrypt'),
      challenge('cert-manager/shop-1', PROPAGATION),
    ],
    cause: /Deployment\/cert-manager/,
    says: /not in any namespace/,
    remedy: /remove the finalizer.*run it elsewhere/,
  },
  {
    source: 'cert-manager 2139: the issuer went before its challenge',
    objects: () => [
      ...operator('cert-manager/cert-manager', {
        'acme.cert-manager.io': ['challenges', 'orders'],
        'cert-manager.io': ['clusterissuers'],
      }),
      object('cert-manager.io/v1', 'ClusterIssuer', 'self-signed'),
      challenge('shop/shop-1', PROPAGATION),
    ],
    cause: /ClusterIssuer\/letsencrypt/,
    says: /gone/,
    remedy: /Restore/,
  },
  {
    source: 'aws-application-networking-k8s 115: the controller ignores a Gateway whose class is gone',
    objects: () => [
      ...operator('lattice/gateway-api-controller', {
        'gateway.networking.k8s.io': ['gateways', 'gatewayclasses', 'httproutes'],
      }),
      definition(GATEWAY, 'GatewayClass', { scope: 'Cluster' }),
      definition(GATEWAY, 'Gateway'),
      going(GATEWAY, 'Gateway', 'shop/hotel', 'gateway.k8s.aws/resources', {
        spec: { gatewayClassName: 'amazon-vpc-lattice' },
      }),
    ],
    logs: {
      'lattice/gateway-api-controller': [
        logged('Gateway shop/hotel', 'Ignore it since not link to any gatewayclass'),
      ],
    },
    cause: /GatewayClass/,
    says: /is gone/,
    remedy: /Restore/,
  },
  {
    source: 'envoyproxy/gateway 7287: the controller went before its GatewayClass',
    objects: () => [
      definition(GATEWAY, 'GatewayClass', { scope: 'Cluster' }),
      definition(GATEWAY, 'Gateway'),
      saying(
        going(GATEWAY, 'GatewayClass', 'eg', 'gateway-exists-finalizer.gateway.networking.k8s.io', {
          spec: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
        }),
        'Accepted',
        'True',
        'Accepted',
        'Valid GatewayClass',
      ),
    ],
    cause: /GatewayClass\/eg/,
    says: /envoyproxy.*uninstalled/,
    remedy: /Install the controller/,
  },
  {
    source: 'sriov-network-operator 132: the operator was uninstalled before a network',
    objects: () => [
      going(
        'sriovnetwork.openshift.io/v1',
        'SriovNetwork',
        'sriov-network-operator/fast',
        'netattdef.finalizers.sriovnetwork.openshift.io',
      ),
    ],
    cause: /fast/,
    says: /uninstalled/,
    remedy: /Install the controller/,
  },
  {
    source: 'k8s-eip-operator 236: the cleanup of a Pod that never started wants its address',
    objects: () => [
      ...operator('eip/cilium-eip-no-masquerade-agent', { '': ['pods'] }),
      deleted(
        held(
          pod('shop/environmentd-0', { phase: 'Pending' }),
          'eip.materialize.cloud/cilium-no-masquerade-rule',
        ),
        2 * HOUR,
      ),
    ],
    logs: {
      'eip/cilium-eip-no-masquerade-agent': [
        `${ago(60)} ERROR reconciling object{object.ref=Pod.v1./environmentd-0.shop object.reason=error policy requested retry}:reconcile_pod:cleanup_pod: cilium_eip_no_masquerade_agent: error=Pod does not have an IP address.`,
      ],
    },
    cause: /environmentd-0/,
    says: /never created.*does not have an IP/,
    remedy: /then remove the finalizer/,
  },
];
