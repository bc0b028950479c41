import { ago, core, deleted, held, object } from '../objects';
import { HOUR, operator, type Report } from './cluster';

const attachment = (driver: string, nodeName: string, status: object) =>
  held(
    object('storage.k8s.io/v1', 'VolumeAttachment', 'csi-53bd', {
      spec: { attacher: driver, nodeName, source: { persistentVolumeName: 'pvc-e06d' } },
      status,
    }),
    `external-attacher/${driver.replaceAll('.', '-')}`,
  );
const detaching = (driver: string, nodeName: string, message: string) => [
  ...operator('kube-system/csi-controller', { 'storage.k8s.io': ['volumeattachments'] }),
  deleted(
    attachment(driver, nodeName, { attached: true, detachError: { message, time: ago(60) } }),
    2 * HOUR,
  ),
];
const volumeOf = (driver: string) =>
  held(
    core('PersistentVolume', 'pvc-e06d', {
      spec: { csi: { driver, volumeHandle: '607cc6d1' }, persistentVolumeReclaimPolicy: 'Delete' },
    }),
    `external-attacher/${driver.replaceAll('.', '-')}`,
  );

export const ATTACHMENTS: Report[] = [
  {
    source: 'vsphere-csi-driver 359: the node of an attachment was deleted',
    objects: () => [
      volumeOf('csi.vsphere.vmware.com'),
      ...detaching(
        'csi.vsphere.vmware.com',
        'dev-w1-2',
        'rpc error: code = Internal desc = failed to find VirtualMachine for node:"dev-w1-2". Error: node wasn\'t found',
      ),
    ],
    cause: /csi-53bd/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'external-attacher 66: an attachment that never succeeded holds its volume',
    objects: () => [
      ...operator('kube-system/csi-controller', { 'storage.k8s.io': ['volumeattachments'] }),
      deleted(volumeOf('com.google.csi.gcepd'), 2 * HOUR),
      attachment('com.google.csi.gcepd', 'node-a', {
        attached: false,
        attachError: { message: 'PersistentVolume "pvc-e06d" is marked for deletion' },
      }),
    ],
    cause: /csi-53bd/,
    says: /not being deleted/,
    remedy: /Tear down/,
  },
  {
    source: 'external-attacher 235: the volume of an attachment was deleted first',
    objects: () => detaching('disk.csi.example.org', 'node-a', 'persistentvolume "pvc-e06d" not found'),
    cause: /csi-53bd/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'linstor-csi 52: a volume is detached already',
    objects: () => [
      volumeOf('linstor.csi.linbit.com'),
      ...detaching(
        'linstor.csi.linbit.com',
        'node-a',
        'rpc error: code = Internal desc = ControllerpublishVolume failed for pvc-e06d: 404 Not Found',
      ),
    ],
    cause: /csi-53bd/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
];
