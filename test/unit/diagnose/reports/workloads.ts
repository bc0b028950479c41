import { deleted, event, namespace, object, ownedBy, saying } from '../objects';
import { definition, going, goingNamespace, HOUR, operator, pod, webhook, type Report } from './cluster';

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
    cause: /kubevirt/,
    says: /uninstalled/,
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
];
