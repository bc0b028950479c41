import {
  ago,
  deleted,
  event,
  held,
  inForeground,
  namespace,
  object,
  ownedBy,
  saying,
  withMeta,
} from '../objects';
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

const goingDefinition = (apiVersion: string, kind: string, spec?: object) =>
  deleted(held(definition(apiVersion, kind, spec), 'customresourcecleanup.apiextensions.k8s.io'), 2 * HOUR);

export const WORKLOADS: Report[] = [
  {
    source: 'kubernetes 66159: the container runtime of a node does not answer',
    objects: () => {
      const stuck = deleted(pod('shop/zk-0'), HOUR);
      return [
        stuck,
        event(
          stuck,
          'FailedKillPod',
          'error killing pod: [failed to "KillContainer" for "zk" with KillContainerError: "rpc error: code = Unknown desc = Error response from daemon: Cannot kill container 39f971a7deff: rpc error: code = 14 desc = grpc: the connection is unavailable", failed to "KillPodSandbox" for "f36b96a8" with KillPodSandboxError: "rpc error: code = Unknown desc = Error response from daemon: Cannot stop container b1c2: rpc error: code = 14 desc = grpc: the connection is unavailable"]',
        ),
      ];
    },
    cause: /zk-0/,
    says: /cannot stop its containers/,
    remedy: /container runtime/,
  },
  {
    source: 'kubernetes 120756: a Pod that has completed holds a claim',
    objects: () => {
      const job = object('batch/v1', 'Job', 'shop/import', { status: { succeeded: 1 } });
      return [
        job,
        ownedBy(
          job,
          pod(
            'shop/import-x7k2p',
            { phase: 'Succeeded' },
            { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] },
          ),
        ),
        going('v1', 'PersistentVolumeClaim', 'shop/data', 'kubernetes.io/pvc-protection', {
          status: { phase: 'Bound' },
        }),
      ];
    },
    cause: /Pod\/import/,
    says: /has finished/,
    remedy: /delete pod/,
  },
  {
    source: 'vsphere-csi-driver 4128: a claim that never bound keeps the finalizer of its driver',
    objects: () => [
      ...operator('vmware-system-csi/vsphere-csi-controller', {
        '': ['persistentvolumeclaims', 'persistentvolumes'],
        'cns.vmware.com': ['cnsfileaccessconfigs'],
      }),
      definition('cns.vmware.com/v1alpha1', 'CnsFileAccessConfig'),
      object('storage.k8s.io/v1', 'StorageClass', 'vsan-file', { provisioner: 'csi.vsphere.vmware.com' }),
      going('v1', 'PersistentVolumeClaim', 'shop/share', 'cns.vmware.com/pvc-protection', {
        spec: { storageClassName: 'vsan-file' },
        status: { phase: 'Pending' },
      }),
    ],
    cause: /share/,
    says: /never created/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'kubevirt 13098: the operator was removed before a machine, and left its webhook',
    objects: () => [
      goingNamespace('kubevirt'),
      going('kubevirt.io/v1', 'KubeVirt', 'kubevirt/kubevirt', 'foregroundDeleteKubeVirt', {
        status: { phase: 'Deleting' },
      }),
      {
        ...webhook('virtualmachines-mutator.kubevirt.io', 'kubevirt/virt-api', 'kubevirt.io', [
          'virtualmachines',
        ]),
        kind: 'MutatingWebhookConfiguration',
      },
      going(
        'kubevirt.io/v1',
        'VirtualMachine',
        'default/focal',
        'kubevirt.io/virtualMachineControllerFinalize',
      ),
    ],
    cause: /^Deployment\/virt-operator$/,
    says: /KubeVirt\/kubevirt.*is not in any namespace/,
    remedy: /Install the controller/,
  },
  {
    source: 'containers-roadmap 1006: the metrics server went with its namespace',
    objects: () => [
      saying(
        deleted(namespace('metrics'), 2 * HOUR),
        'NamespaceDeletionDiscoveryFailure',
        'True',
        'DiscoveryFailed',
        'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
      ),
      saying(
        object('apiregistration.k8s.io/v1', 'APIService', 'v1beta1.metrics.k8s.io', {
          spec: { service: { namespace: 'metrics', name: 'metrics-server' } },
        }),
        'Available',
        'False',
        'ServiceNotFound',
        'service/metrics-server in "metrics" is not present',
      ),
    ],
    cause: /APIService/,
    says: /does not answer/,
    remedy: /Remove the APIService/,
  },
  {
    source: 'argo-cd 8813: a Pod outlives its node and the operator that has a finalizer on it',
    objects: () => [
      deleted(
        held(
          pod('ci/runner-x7k2p', { phase: 'Running' }, { nodeName: 'node-b' }),
          'garo.tietoevry.com/runner-registration',
        ),
        2 * HOUR,
      ),
    ],
    cause: /node-b/,
    says: /nothing removes garo/,
    remedy: /^Remove the finalizer/,
  },
  {
    source: 'kubernetes 109429: the deletion of a Job races with the finalizer of its Pod',
    objects: () => [
      object('batch/v1', 'Job', 'shop/other'),
      ownedBy(
        object('batch/v1', 'Job', 'shop/import'),
        deleted(
          held(pod('shop/import-h6tn7', { phase: 'Succeeded' }), 'batch.kubernetes.io/job-tracking'),
          2 * HOUR,
        ),
      ),
    ],
    cause: /import-h6tn7/,
    says: /Job\/import.*is gone/,
    remedy: /^Remove the finalizer/,
  },
  {
    source: 'opentelemetry-operator 4367: the operator was uninstalled before its collector',
    objects: () => [
      goingNamespace('otel'),
      going(
        'opentelemetry.io/v1beta1',
        'OpenTelemetryCollector',
        'otel/cluster',
        'opentelemetrycollector.opentelemetry.io/finalizer',
      ),
    ],
    cause: /cluster/,
    says: /uninstalled/,
    remedy: /remove the finalizer/,
  },
  {
    source:
      'opentelemetry-operator 2364: the operator keeps making the Deployment that a foreground delete removes',
    objects: () => {
      const collector = inForeground(
        object('opentelemetry.io/v1alpha1', 'OpenTelemetryCollector', 'otel/cluster'),
        HOUR,
      );
      const workload = object('apps/v1', 'Deployment', 'otel/cluster-collector', { spec: { replicas: 2 } });
      return [
        ...operator('otel-system/opentelemetry-operator', {
          'opentelemetry.io': ['opentelemetrycollectors'],
        }),
        collector,
        ownedBy(collector, withMeta(workload, { creationTimestamp: ago(2) })),
      ];
    },
    cause: /cluster/,
    says: /making them again/,
    remedy: /in the background/,
  },
  {
    source: 'keda 4881: the webhook wants the Deployment that a ScaledObject scaled',
    objects: () => [
      ...operator('keda/keda-operator', { 'keda.sh': ['scaledobjects'] }),
      ...operator('keda/keda-admission-webhooks', {}),
      webhook('vscaledobject.kb.io', 'keda/keda-admission-webhooks', 'keda.sh', ['scaledobjects'], {
        failurePolicy: 'Ignore',
      }),
      ownedBy(
        object('apps/v1', 'Deployment', 'shop/web'),
        going('keda.sh/v1alpha1', 'ScaledObject', 'shop/web', 'finalizer.keda.sh', {
          spec: { scaleTargetRef: { name: 'web' } },
        }),
      ),
    ],
    logs: {
      'keda/keda-operator': [
        logged(
          'ScaledObject shop/web',
          'Failed to update ScaledObject after removing a finalizer',
          'admission webhook "vscaledobject.kb.io" denied the request: Deployment.apps "web" not found',
        ),
      ],
    },
    cause: /vscaledobject/,
    says: /Deployment.*not found/,
    remedy: /what it asks for/,
  },
  {
    source: 'kubernetes 118357: a terminating CRD has a conversion webhook whose namespace is going',
    objects: () => {
      const failure =
        'conversion webhook for stable.example.com/v1, Kind=Probe failed: Post "https://converter.crd-webhook.svc:9443/crdconvert?timeout=30s": service "converter" not found';
      const conversion = {
        strategy: 'Webhook',
        webhook: { clientConfig: { service: { namespace: 'crd-webhook', name: 'converter' } } },
      };
      return [
        goingNamespace('crd-webhook', `Failed to delete all resource types, 1 remaining: ${failure}`),
        saying(
          goingDefinition('stable.example.com/v1', 'Probe', { conversion }),
          'Terminating',
          'True',
          'InstanceDeletionFailed',
          `could not list instances: ${failure}`,
        ),
      ];
    },
    cause: /probes/,
    says: /conversion webhook/,
    remedy: /Switch conversion off/,
  },
];
