import {
  ago,
  core,
  deleted,
  held,
  inForeground,
  namespace,
  object,
  ownedBy,
  saying,
  withMeta,
} from '../objects';
import {
  addedBy,
  aggregatedApi,
  definition,
  going,
  goingNamespace,
  HOUR,
  klog,
  logged,
  operator,
  pod,
  unready,
  webhook,
  type Report,
} from './cluster';

const MODIFIED =
  'the object has been modified; please apply your changes to the latest version and try again';
const eventing = operator('knative-eventing/eventing-controller', {
  'messaging.knative.dev': ['subscriptions', 'channels', 'inmemorychannels'],
});

export const PLATFORM: Report[] = [
  {
    source: 'cert-manager 3135: the conversion webhook went with the namespace that it holds up',
    objects: () => [
      goingNamespace(
        'certs',
        'Failed to delete all resource types, 1 remaining: conversion webhook for acme.cert-manager.io/v1alpha2, Kind=Challenge failed: Post https://cert-manager-webhook.certs.svc:443/convert?timeout=30s: service "cert-manager-webhook" not found',
      ),
      definition('acme.cert-manager.io/v1', 'Challenge', {
        conversion: {
          strategy: 'Webhook',
          webhook: { clientConfig: { service: { namespace: 'certs', name: 'cert-manager-webhook' } } },
        },
      }),
    ],
    cause: /challenges.acme/,
    says: /conversion webhook/,
    remedy: /^Switch conversion off/,
  },
  {
    source: 'kubevirt 9735: the operator went with its namespace, and its webhook refuses the patch',
    objects: () => [
      goingNamespace('kubevirt'),
      addedBy(
        'virt-operator',
        going('kubevirt.io/v1', 'KubeVirt', 'kubevirt/kubevirt', 'foregroundDeleteKubeVirt', {
          status: {
            phase: 'Deleting',
            conditions: [
              {
                type: 'Degraded',
                status: 'True',
                reason: 'DeletionInProgress',
                message: 'Deletion was triggered',
              },
            ],
          },
        }),
      ),
      webhook('kubevirt-update-validator.kubevirt.io', 'kubevirt/kubevirt-operator-webhook', 'kubevirt.io', [
        'kubevirts',
      ]),
    ],
    cause: /kubevirt-update-validator/,
    says: /does not answer/,
    remedy: /^Remove this one webhook/,
  },
  {
    source: 'calico 6629: Helm removed the operator before it had released a ServiceAccount',
    objects: () => [
      definition('operator.tigera.io/v1', 'Installation', { scope: 'Cluster' }),
      ownedBy(
        object('operator.tigera.io/v1', 'Installation', 'default'),
        addedBy(
          'operator',
          going('v1', 'ServiceAccount', 'calico-system/calico-node', 'tigera.io/cni-protector'),
        ),
      ),
    ],
    cause: /^Deployment\/tigera-operator$/,
    says: /calico-node.*is not in any namespace/,
    remedy: /Install the controller again|remove the finalizer/,
  },
  {
    source: 'rancher-cleanup 88: Rancher is gone, and its finalizer is on a namespace',
    objects: () => [
      addedBy(
        'rancher',
        held({ ...goingNamespace('shop'), spec: {} }, 'controller.cattle.io/namespace-auth'),
      ),
    ],
    cause: /Namespace\/shop|rancher/,
    says: /uninstalled|not in any namespace/,
    remedy: /Install the controller again/,
  },
  {
    source:
      'namespace-configuration-operator 89: the controller tries to add a finalizer to what is being deleted',
    objects: () => [
      ...operator('operators/namespace-configuration-operator', {
        'redhatcop.redhat.io': ['namespaceconfigs'],
      }),
      saying(
        going('redhatcop.redhat.io/v1alpha1', 'NamespaceConfig', 'build', 'namespace-config-operator'),
        'ReconcileError',
        'True',
        'LastReconcileCycleFailed',
        'NamespaceConfig.redhatcop.redhat.io "build" is invalid: metadata.finalizers: Forbidden: no new finalizers can be added if the object is being deleted, found new finalizers []string{"namespaceconfig-controller"}',
      ),
    ],
    cause: /NamespaceConfig/,
    says: /^(?!.*authorized).*finalizer/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'kyverno 5999: the webhook runs, and times out on the delete of a generated ConfigMap',
    objects: () => [
      ...operator('kyverno/kyverno-svc', { '*': ['*'] }),
      webhook('validate.kyverno.svc-fail', 'kyverno/kyverno-svc', '', ['configmaps'], {
        rules: [{ operations: ['*'], apiGroups: [''], resources: ['configmaps'] }],
      }),
      goingNamespace(
        'shop',
        'Failed to delete all resource types, 1 remaining: Internal error occurred: failed calling webhook "validate.kyverno.svc-fail": Post "https://kyverno-svc.kyverno.svc:443/validate?timeout=10s": context deadline exceeded',
      ),
      core('ConfigMap', 'shop/cluster-settings'),
    ],
    cause: /validate.kyverno/,
    says: /deadline/,
    remedy: /^(?!Bring back).*logs deployment.apps\/kyverno-svc/,
  },
  {
    source: 'operator-lifecycle-manager 3356: the package server went with its namespace',
    objects: () => [
      saying(
        deleted(namespace('olm'), 2 * HOUR),
        'NamespaceDeletionDiscoveryFailure',
        'True',
        'DiscoveryFailed',
        'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: packages.operators.coreos.com/v1: stale GroupVersion discovery: packages.operators.coreos.com/v1',
      ),
      saying(
        { ...aggregatedApi('v1.packages.operators.coreos.com', 'olm/packageserver-service'), status: {} },
        'Available',
        'False',
        'ServiceNotFound',
        'service/packageserver-service in "olm" is not present',
      ),
    ],
    cause: /APIService\/v1.packages/,
    says: /does not answer/,
    remedy: /^Remove the APIService/,
  },
  {
    source: 'kubernetes 77086: a namespace has a finalizer in its spec that nothing removes',
    objects: () => [{ ...goingNamespace('trial'), spec: { finalizers: ['foregroundDeletion'] } }],
    cause: /Namespace\/trial/,
    says: /spec/,
    remedy: /finalize -f/,
  },
  {
    source: 'istio 25947: the namespace was removed by force, and the object is still in storage',
    objects: () => [
      ...operator('istio-operator/istio-operator', { 'install.istio.io': ['*'] }),
      going('install.istio.io/v1alpha1', 'IstioOperator', 'removed/mesh', 'istio-finalizer.install.istio.io'),
    ],
    cause: /Namespace\/removed/,
    says: /removed before its content/,
    remedy: /create namespace removed/,
  },
  {
    source: 'kubernetes 77081: the garbage collector overlooks a second foreground delete',
    objects: () => [inForeground(core('ServiceAccount', 'default/builder'), 2 * HOUR)],
    cause: /ServiceAccount\/builder/,
    says: /no dependent/,
    remedy: /background|Remove the finalizer/,
  },
  {
    source: 'IBM-Cloud/kube-samples 97: a network policy cuts off the metrics server',
    objects: () => [
      saying(
        deleted(namespace('shop'), 2 * HOUR),
        'NamespaceDeletionDiscoveryFailure',
        'True',
        'DiscoveryFailed',
        'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
      ),
      saying(
        { ...aggregatedApi('v1beta1.metrics.k8s.io', 'kube-system/metrics-server'), status: {} },
        'Available',
        'False',
        'FailedDiscoveryCheck',
        'failing or missing response from https://172.30.1.9:4443: Client.Timeout exceeded while awaiting headers',
      ),
    ],
    cause: /APIService\/v1beta1.metrics/,
    says: /does not answer/,
    remedy: /NetworkPolicy/,
  },
  {
    source: 'kyverno 11592: a controller has a finalizer on its own Deployment, and its Pods are gone',
    objects: () => [
      going('apps/v1', 'Deployment', 'kyverno/kyverno-cleanup-controller', 'kyverno.io/webhooks', {
        spec: { replicas: 1 },
        status: { observedGeneration: 2 },
      }),
    ],
    cause: /kyverno-cleanup-controller/,
    says: /uninstalled|no ready Pod/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'keda 7950: the update that removes the finalizer keeps meeting a conflict',
    objects: () => [
      ...operator('keda/keda-operator', { 'keda.sh': ['scaledobjects'] }),
      ...operator('keda/keda-admission', {}),
      webhook('vscaledobject.kb.io', 'keda/keda-admission', 'keda.sh', ['scaledobjects'], {
        failurePolicy: 'Ignore',
      }),
      goingNamespace('preview'),
      unready(
        going('keda.sh/v1alpha1', 'ScaledObject', 'preview/worker', 'finalizer.keda.sh', {
          spec: { scaleTargetRef: { name: 'worker' } },
        }),
        'ScaledObjectCheckFailed',
        `Target resource doesn't exist: deployments.apps "worker" not found`,
      ),
    ],
    logs: {
      'keda/keda-operator': [
        logged(
          'ScaledObject preview/worker',
          'Failed to update ScaledObject after removing a finalizer',
          `Operation cannot be fulfilled on scaledobjects.keda.sh "worker": ${MODIFIED}`,
        ),
        logged(
          'ScaledObject preview/worker',
          "target deployment doesn't exist",
          'deployments.apps "worker" not found',
        ),
      ],
    },
    cause: /ScaledObject\/worker/,
    says: /conflict/,
    remedy: /^Restart|^Remove the finalizer/,
  },
  {
    source: 'netbirdio/kubernetes-operator 191: the cleanup gives up while the Service exists',
    objects: () => [
      ...operator('netbird/kubernetes-operator', { 'netbird.io': ['nbresources'] }),
      core('Service', 'shop/web'),
      going('netbird.io/v1', 'NBResource', 'shop/web', 'netbird.io/cleanup', {
        spec: { name: 'shop-web', address: 'web.shop.svc.cluster.local' },
      }),
    ],
    logs: {
      'netbird/kubernetes-operator': [
        `${ago(60)}\tERROR\tNBResource\terror getting Service\t{"namespace": "shop", "name": "web", "err": null, "svc": "shop/web", "error": "kubernetes API error"}`,
      ],
    },
    cause: /\/web/,
    says: /error getting Service/,
    remedy: /remove the finalizer|delete service/i,
  },
  {
    source: 'remove-empty-ns-operator 5: a kopf operator that no longer runs has a finalizer on a namespace',
    objects: () => [
      addedBy('kopf', {
        ...held(goingNamespace('release'), 'kopf.zalando.org/KopfFinalizerMarker'),
        spec: {},
      }),
    ],
    cause: /release/,
    says: /uninstalled/,
    remedy: /Install/,
  },
  {
    source: 'multi-nic-cni 74: an upgrade changed a word in the name of the finalizer',
    objects: () => [
      ...operator('multi-nic/multi-nic-cni-operator', { 'multinic.fms.io': ['ippools', 'cidrs'] }),
      going('multinic.fms.io/v1', 'IPPool', 'pool-old', 'finalizers.cidr.multinic.fms.io'),
      withMeta(
        held(object('multinic.fms.io/v1', 'IPPool', 'pool-new'), 'finalizers.ippool.multinic.fms.io'),
        { creationTimestamp: ago(3 * HOUR) },
      ),
    ],
    cause: /pool-old/,
    says: /old name/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'kube-ovn 4243: a leftover IP holds its subnet',
    objects: () => [
      ...operator('kube-system/kube-ovn-controller', { 'kubeovn.io': ['subnets', 'ips'] }),
      going('kubeovn.io/v1', 'Subnet', 'attach-subnet', 'kube-ovn-controller'),
      object('kubeovn.io/v1', 'IP', 'gw-0.kube-system.attach', {
        spec: { subnet: 'attach-subnet', podName: 'gw-0' },
      }),
    ],
    logs: {
      'kube-system/kube-ovn-controller': [
        klog(
          'E',
          "error syncing 'attach-subnet': subnet attach-subnet has 1 v4 ip in use, while the v4 using ip range is empty, requeuing",
        ),
      ],
    },
    cause: /IP\/gw-0/,
    says: /held/,
    remedy: /delete/,
  },
  {
    source: 'kubernetes-client/go 33: a webhook refuses the last delete of a Pod that has stopped',
    objects: () => [
      ...operator('policy/admission', {}),
      webhook('pods.policy.example.org', 'policy/admission', '', [], {
        rules: [{ operations: ['*'], apiGroups: [''], resources: ['pods'] }],
      }),
      deleted(pod('shop/job-1', { phase: 'Failed' }), 2 * HOUR),
    ],
    cause: /pods.policy/,
    says: /refuse/,
    remedy: /dry run|exempt/,
  },
  {
    source: 'ministryofjustice/cloud-platform 7123: the Pod of a Job outlives its node and its Job',
    objects: () => [
      deleted(
        held(
          pod('uat/mailings-dm5mw', { phase: 'Running' }, { nodeName: 'node-z' }),
          'batch.kubernetes.io/job-tracking',
        ),
        200 * HOUR,
      ),
    ],
    cause: /node-z|mailings/,
    says: /gone/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'istio 29451: the namespace of the operator went before the control plane',
    objects: () => [
      addedBy(
        'operator',
        going(
          'install.istio.io/v1alpha1',
          'IstioOperator',
          'istio-system/istio-control-plane',
          'istio-finalizer.install.istio.io',
        ),
      ),
      object('apps/v1', 'Deployment', 'istio-system/istiod', {
        spec: { replicas: 1 },
        status: { readyReplicas: 1 },
      }),
    ],
    cause: /istio/,
    says: /uninstalled|not in any/,
    remedy: /Install/,
  },
  {
    source: 'kyma 8751: Helm removed the Kiali operator along with its object',
    objects: () => [going('kiali.io/v1alpha1', 'Kiali', 'kyma-system/kiali', 'finalizer.kiali')],
    cause: /kiali/,
    says: /uninstalled/,
    remedy: /Install/,
  },
  {
    source: 'tailscale 15662: the operator was uninstalled before a Service that it exposed',
    objects: () => [addedBy('operator', going('v1', 'Service', 'shop/web', 'tailscale.com/finalizer'))],
    cause: /web/,
    says: /uninstalled/,
    remedy: /Install/,
  },
  {
    source: 'kyma 6792: the dispatcher does not remove its finalizer from a channel',
    objects: () => [
      ...operator('knative-eventing/natss-ch-dispatcher', { 'messaging.knative.dev': ['natsschannels'] }),
      goingNamespace('test'),
      going(
        'messaging.knative.dev/v1alpha1',
        'NatssChannel',
        'test/default-kne-trigger',
        'natss-ch-dispatcher',
      ),
    ],
    logs: { 'knative-eventing/natss-ch-dispatcher': [] },
    cause: /default-kne-trigger/,
    says: /overlooked/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'knative/eventing 2633: a subscription outlives its channel',
    objects: () => [
      ...eventing,
      definition('messaging.knative.dev/v1', 'InMemoryChannel'),
      going('messaging.knative.dev/v1', 'Subscription', 'shop/sub', 'subscriptions.messaging.knative.dev', {
        spec: {
          channel: { apiVersion: 'messaging.knative.dev/v1', kind: 'InMemoryChannel', name: 'orders' },
        },
      }),
    ],
    cause: /orders|sub/,
    says: /Channel.*gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'eventing-kafka-broker 863: a controller adds its finalizer to a Trigger that it then ignores',
    objects: () => [
      ...operator('knative-eventing/kafka-controller', {
        'eventing.knative.dev': ['triggers', 'brokers', 'kafkasinks'],
      }),
      object('eventing.knative.dev/v1', 'Broker', 'shop/event-types'),
      object('eventing.knative.dev/v1alpha1', 'KafkaSink', 'shop/topic'),
      going('eventing.knative.dev/v1', 'Trigger', 'shop/r1', 'kafka.triggers.eventing.knative.dev', {
        spec: {
          broker: 'event-types',
          subscriber: {
            ref: { apiVersion: 'eventing.knative.dev/v1alpha1', kind: 'KafkaSink', name: 'topic' },
          },
        },
      }),
    ],
    logs: { 'knative-eventing/kafka-controller': [] },
    cause: /r1/,
    says: /overlooked/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'knative/eventing 5146: a subscription names a version of its channel that is not served',
    objects: () => [
      ...eventing,
      definition('messaging.knative.dev/v1', 'Channel'),
      unready(
        going(
          'messaging.knative.dev/v1',
          'Subscription',
          'demo/even',
          'subscriptions.messaging.knative.dev',
          {
            spec: {
              channel: {
                apiVersion: 'messaging.knative.dev/v1alpha1',
                kind: 'Channel',
                name: 'even-filter-channel',
              },
            },
          },
        ),
        'ChannelReferenceFailed',
        'Failed to get Spec.Channel as Channelable duck type.',
        3 * HOUR,
      ),
    ],
    cause: /even/,
    says: /Channel/,
    remedy: /remove the finalizer/,
  },
];
