import { ago, deleted, held, namespace, object, saying, withMeta } from '../objects';
import {
  addedBy,
  definition,
  going,
  goingNamespace,
  HOUR,
  klog,
  operator,
  pod,
  reconcilerError,
  unready,
  type Report,
} from './cluster';

const kopf = (text: string) => `[${ago(60).replace('T', ' ').replace('Z', ',378')}] ${text}`;
const twingate = 'twingate.com/v1beta';
const scaledDown = (objects) =>
  objects
    .filter(({ kind }) => !['Pod', 'ReplicaSet', 'Lease'].includes(kind))
    .map((one) =>
      one.kind === 'Deployment'
        ? { ...one, spec: { ...one.spec, replicas: 0 }, status: { observedGeneration: 1 } }
        : one,
    );
const balancer = (path: string) =>
  going('lb.lbconfig.io/v1', 'ExternalLoadBalancer', path, 'lb.lbconfig.io/finalizer');

export const CLEANUPS: Report[] = [
  {
    source: 'operator-sdk 3967: all manifests of the operator were deleted before its object',
    objects: () => [goingNamespace('lbconfig'), balancer('lbconfig/master')],
    cause: /master|lbconfig/,
    says: /uninstalled|not in any/,
    remedy: /Install|remove the finalizer/,
  },
  {
    source: 'namespace-configuration-operator 119: the controller adds a finalizer during the deletion',
    objects: () => [
      ...operator('nsconfig/namespace-configuration-operator', {
        'redhatcop.redhat.io': ['namespaceconfigs'],
      }),
      going('redhatcop.redhat.io/v1alpha1', 'NamespaceConfig', 'apps', 'namespace-config-operator'),
    ],
    logs: {
      'nsconfig/namespace-configuration-operator': [
        [
          ago(60),
          'ERROR',
          'controllers.NamespaceConfig',
          'unable to update instance',
          JSON.stringify({
            namespaceconfig: '/apps',
            instance: { kind: 'NamespaceConfig', name: 'apps' },
            error:
              'NamespaceConfig.redhatcop.redhat.io "apps" is invalid: metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{"namespaceconfig-controller"}',
          }),
        ].join('        '),
      ],
    },
    cause: /NamespaceConfig\/apps/,
    says: /tries to add a finalizer/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'ai-gateway 2565: a conflict is swallowed, and nothing tries again',
    objects: () => [
      ...operator('envoy/ai-gateway-controller', { 'aigateway.envoyproxy.io': ['aigatewayroutes'] }),
      going(
        'aigateway.envoyproxy.io/v1alpha1',
        'AIGatewayRoute',
        'shop/chat',
        'aigateway.envoyproxy.io/finalizer',
      ),
    ],
    logs: { 'envoy/ai-gateway-controller': [] },
    cause: /chat/,
    says: /overlooked|conflict/,
    remedy: /Restart/,
  },
  {
    source: "config-sync 1191: the namespace took the reconciler's role binding",
    objects: () => [
      ...operator('config-management-system/reconciler-manager', { 'configsync.gke.io': ['reposyncs'] }),
      ...operator('config-management-system/ns-reconciler-shop', {}),
      goingNamespace('shop'),
      addedBy(
        'reconciler',
        going('configsync.gke.io/v1beta1', 'RepoSync', 'shop/repo-sync', 'configsync.gke.io/reconciler'),
      ),
    ],
    cause: /repo-sync|reconciler/,
    says: /role binding|gone with the rest/,
    remedy: /ClusterRoleBinding|remove the finalizer/,
  },
  {
    source: 'multi-tenancy 425: the remote cluster was deleted first',
    isMissed: true,
    objects: () => [
      ...operator('vc/vc-manager', { 'tenancy.x-k8s.io': ['virtualclusters'] }),
      going('tenancy.x-k8s.io/v1alpha1', 'VirtualCluster', 'shop/tenant', 'virtualcluster.finalizer.aliyun'),
    ],
    cause: /tenant/,
    says: /gone|not found/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'vault-config-operator 126: the controller is not called for the deletion',
    objects: () => [
      ...operator('vault/vault-config-operator', { 'redhatcop.redhat.io': ['randomsecrets'] }),
      going('redhatcop.redhat.io/v1alpha1', 'RandomSecret', 'shop/admin', 'controller-randomsecret'),
    ],
    logs: { 'vault/vault-config-operator': [] },
    cause: /admin/,
    says: /overlooked/,
    remedy: /Restart/,
  },
  {
    source: 'grafana-operator 2079: the removal of the finalizer puts foregroundDeletion back',
    objects: () => [
      ...operator('grafana/grafana-operator', { 'grafana.integreatly.org': ['grafanaalertrulegroups'] }),
      going(
        'grafana.integreatly.org/v1beta1',
        'GrafanaAlertRuleGroup',
        'shop/alerts',
        'operator.grafana.com/finalizer',
      ),
    ],
    logs: {
      'grafana/grafana-operator': [
        reconcilerError(
          'GrafanaAlertRuleGroup shop/alerts',
          'failed to remove finalizer: GrafanaAlertRuleGroup.grafana.integreatly.org "alerts" is invalid: metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{"foregroundDeletion"}',
        ),
      ],
    },
    cause: /alerts/,
    says: /add a finalizer/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'external-secrets 5426: the operator leaves its finalizer on a namespace',
    isMissed: true,
    objects: () => [
      ...operator('eso/external-secrets', {
        'external-secrets.io': ['clusterexternalsecrets'],
        '': ['namespaces'],
      }),
      object('external-secrets.io/v1', 'ClusterExternalSecret', 'pull'),
      addedBy(
        'external-secrets',
        held(goingNamespace('shop'), 'externalsecrets.external-secrets.io/ces-pull'),
      ),
    ],
    cause: /shop|pull/,
    says: /overlooked|ClusterExternalSecret/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'coralogix-operator 66: the alert was deleted outside the cluster',
    isMissed: true,
    objects: () => [
      ...operator('coralogix/coralogix-operator', { 'coralogix.com': ['alerts'] }),
      going('coralogix.com/v1alpha1', 'Alert', 'shop/latency', 'alert.coralogix.com/finalizer'),
    ],
    cause: /latency/,
    says: /gone|not found/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'cluster-stack-operator 72: a release whose assets are faulty never gets to its cleanup',
    isMissed: true,
    objects: () => [
      ...operator('cso/cso-controller-manager', { 'clusterstack.x-k8s.io': ['clusterstackreleases'] }),
      going(
        'clusterstack.x-k8s.io/v1alpha1',
        'ClusterStackRelease',
        'shop/v1-27',
        'clusterstackrelease.clusterstack.x-k8s.io',
      ),
    ],
    cause: /v1-27/,
    says: /had failed|assets/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'kuadrant-operator 169: the controller gave up on an object, and a restart helped',
    objects: () => [
      ...operator('kuadrant-system/kuadrant-operator', { 'kuadrant.io': ['kuadrants'] }),
      object('install.istio.io/v1alpha1', 'IstioOperator', 'istio-system/istiocontrolplane'),
      unready(
        going('kuadrant.io/v1beta1', 'Kuadrant', 'kuadrant/sample', 'kuadrant.io/finalizer'),
        'ReconcilliationError',
        'IstioOperator.install.istio.io "istiocontrolplane" not found',
        4 * HOUR,
      ),
    ],
    cause: /Kuadrant\/sample/,
    says: /not tried again/,
    remedy: /restart/i,
  },
  {
    source: 'Twingate/kubernetes-operator 403: an access outlives its resource',
    objects: () => [
      ...operator('twingate/twingate-operator', {
        'twingate.com': ['twingateresources', 'twingateresourceaccesses'],
      }),
      definition(twingate, 'TwingateResource'),
      going(twingate, 'TwingateResourceAccess', 'shop/staff', 'twingate.com/finalizer', {
        spec: { resourceRef: { name: 'web', namespace: 'shop' } },
      }),
    ],
    logs: {
      'twingate/twingate-operator': [
        kopf(
          `gql.transport.reques [INFO ] <<< {"data":{"resourceAccessRemove":{"ok":false,"error":"Resource with id 'UmVz' does not exist"}}}`,
        ),
      ],
    },
    cause: /TwingateResource\/web|staff/,
    says: /gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'lbconfig-operator 5: the operator was stopped',
    objects: () => [
      ...scaledDown(operator('lbconfig/lbconfig-operator', { 'lb.lbconfig.io': ['externalloadbalancers'] })),
      balancer('lbconfig/infra'),
    ],
    cause: /lbconfig-operator/,
    says: /scaled/,
    remedy: /Scale/,
  },
  {
    source: 'jaeger-operator 568: the operator ran on a laptop, and was killed',
    objects: () => [going('jaegertracing.io/v1', 'Jaeger', 'default/simplest', 'finalizer.jaegertracing.io')],
    cause: /simplest/,
    says: /no workload in the cluster belongs to jaegertracing.io/,
    remedy: /Install/,
  },
  {
    source: 'kubermatic 3720: a cluster was deleted before its API server was up',
    objects: () => [
      ...operator('kubermatic/controller-manager', { 'kubermatic.k8s.io': ['clusters'] }),
      object('kubermatic.k8s.io/v1', 'Project', 'vr8m'),
      pod('cluster-5zpd/etcd-0'),
      withMeta(going('kubermatic.k8s.io/v1', 'Cluster', '5zpd', 'kubermatic.io/cleanup-in-cluster-lb'), {
        labels: { 'project-id': 'vr8m' },
      }),
    ],
    logs: {
      'kubermatic/controller-manager': [
        klog(
          'E',
          'Failed to reconcile cluster 5zpd: failed to get user cluster client: Get https://apiserver-external.cluster-5zpd.svc.cluster.local.:32753/api?timeout=32s: dial tcp 10.0.0.8:32753: connect: connection refused',
        ),
      ],
    },
    cause: /5zpd|apiserver-external/,
    says: /connection refused/,
    remedy: /apiserver-external|reach|access|remove the finalizer/i,
  },
  {
    source: 'opendatahub-operator 140: an aggregated API in the namespace is unavailable',
    objects: () => [
      saying(
        deleted(namespace('monitoring'), 2 * HOUR),
        'NamespaceDeletionDiscoveryFailure',
        'True',
        'DiscoveryFailed',
        'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: custom.metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
      ),
      unready(
        object('apiregistration.k8s.io/v1', 'APIService', 'v1beta1.custom.metrics.k8s.io', {
          spec: { service: { namespace: 'monitoring', name: 'adapter' } },
        }),
        'ServiceNotFound',
        'service/adapter in "monitoring" is not present',
        HOUR,
        'Available',
      ),
    ],
    cause: /APIService/,
    says: /./,
    remedy: /Remove|Delete/,
  },
  {
    source: 'kubernetes 111251: an empty namespace keeps foregroundDeletion',
    objects: () => [{ ...held(goingNamespace('dev'), 'foregroundDeletion'), spec: {} }],
    cause: /Namespace\/dev/,
    says: /garbage collector/,
    remedy: /background/,
  },
  {
    source: 'bpfman-operator 432: the operator went with the namespace of its ConfigMap and DaemonSet',
    objects: () => [
      goingNamespace('bpfman'),
      going('v1', 'ConfigMap', 'bpfman/bpfman-config', 'bpfman.io.operator/finalizer'),
      going('apps/v1', 'DaemonSet', 'bpfman/bpfman-daemon', 'bpfman.io.operator/finalizer'),
    ],
    cause: /bpfman/,
    says: /uninstalled/,
    remedy: /Install|remove the finalizer/,
  },
  {
    source: 'namespace-configuration-operator 89: the same fault, in a log with no name of the kind',
    objects: () => [
      ...operator('nsconfig/namespace-configuration-operator', {
        'redhatcop.redhat.io': ['namespaceconfigs'],
      }),
      going('redhatcop.redhat.io/v1alpha1', 'NamespaceConfig', 'build-config', 'namespace-config-operator'),
    ],
    logs: {
      'nsconfig/namespace-configuration-operator': [
        'NamespaceConfig.redhatcop.redhat.io "build-config" is',
        '      invalid: metadata.finalizers: Forbidden: no new finalizers can be added',
        '      if the object is being deleted, found new finalizers',
      ],
    },
    cause: /build-config/,
    says: /tries to add a finalizer/,
    remedy: /remove the finalizer/,
  },
];
