import { core, deleted, event, held, object } from '../objects';
import { going, HOUR, operator, type Report } from './cluster';

const SNAPSHOT = 'snapshot.storage.k8s.io/v1';
const snapshotter = () => [
  ...operator('kube-system/snapshot-controller', {
    'snapshot.storage.k8s.io': ['volumesnapshots', 'volumesnapshotcontents'],
  }),
  ...operator('kube-system/csi-hostpathplugin', { 'snapshot.storage.k8s.io': ['volumesnapshotcontents'] }),
  object('apps/v1', 'Deployment', 'kube-system/csi-hostpathplugin', {
    spec: {
      replicas: 1,
      template: {
        spec: {
          serviceAccountName: 'csi-hostpathplugin',
          containers: [{ name: 'hostpath' }, { name: 'csi-snapshotter' }],
        },
      },
    },
    status: { observedGeneration: 1, readyReplicas: 1 },
  }),
  object(SNAPSHOT, 'VolumeSnapshotClass', 'hostpath', {
    driver: 'hostpath.csi.k8s.io',
    deletionPolicy: 'Delete',
  }),
];
const contentOf = (name: string) =>
  held(
    object(SNAPSHOT, 'VolumeSnapshotContent', 'snapcontent-1', {
      spec: {
        driver: 'hostpath.csi.k8s.io',
        deletionPolicy: 'Delete',
        volumeSnapshotClassName: 'hostpath',
        volumeSnapshotRef: { kind: 'VolumeSnapshot', name, namespace: 'shop' },
      },
      status: { readyToUse: true, snapshotHandle: 'f2f3056c' },
    }),
    'snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection',
  );
const snapshot = (name: string) =>
  going(
    SNAPSHOT,
    'VolumeSnapshot',
    `shop/${name}`,
    'snapshot.storage.kubernetes.io/volumesnapshot-bound-protection',
    {
      spec: { volumeSnapshotClassName: 'hostpath' },
      status: { boundVolumeSnapshotContentName: 'snapcontent-1', readyToUse: true },
    },
  );

export const SNAPSHOTS: Report[] = [
  {
    source: 'external-snapshotter 1366: a deletion that was put off for a restore is not tried again',
    objects: () => [
      ...snapshotter(),
      contentOf('nightly'),
      snapshot('nightly'),
      event(snapshot('nightly'), 'SnapshotDeletePending', 'Snapshot is being used to restore a PVC', 3000),
      core('PersistentVolumeClaim', 'shop/restored', {
        spec: {
          dataSource: { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'nightly' },
        },
        status: { phase: 'Bound' },
      }),
    ],
    cause: /nightly/,
    says: /not tried again/,
    remedy: /^Restart.*snapshot-controller/,
  },
  {
    source: 'external-snapshotter 1388: the sidecar misses the deletion of a snapshot that was slow to make',
    objects: () => [...snapshotter(), deleted(contentOf('nightly'), 2 * HOUR), snapshot('nightly')],
    cause: /snapcontent-1/,
    says: /csi-hostpathplugin.*missed the deletion/,
    remedy: /restart deployment\.apps\/csi-hostpathplugin/,
  },
  {
    source: 'rook 7365: a store is held for the buckets of other stores',
    isMissed: true,
    missedAs: 'controller-error',
    objects: () => [
      ...operator('rook-ceph/rook-ceph-operator', {
        'ceph.rook.io': ['cephobjectstores'],
        'objectbucket.io': ['objectbuckets', 'objectbucketclaims'],
      }),
      object('ceph.rook.io/v1', 'CephObjectStore', 'rook-ceph/main'),
      object('objectbucket.io/v1alpha1', 'ObjectBucket', 'obc-shop-photos', {
        spec: { storageClassName: 'main-bucket' },
      }),
      object('storage.k8s.io/v1', 'StorageClass', 'main-bucket', {
        provisioner: 'rook-ceph.ceph.rook.io/bucket',
        parameters: { objectStoreName: 'main' },
      }),
      going('ceph.rook.io/v1', 'CephObjectStore', 'rook-ceph/spare', 'cephobjectstore.ceph.rook.io', {
        status: { phase: 'Connected' },
      }),
    ],
    logs: {
      'rook-ceph/rook-ceph-operator': [
        '2026-05-04 11:59:00.131643 E | ceph-object-controller: failed to delete object store. buckets for objectstore "spare" in namespace "rook-ceph" are not cleaned up. remaining buckets: [obc-shop-photos]',
      ],
    },
    cause: /spare/,
    says: /other stores/,
    remedy: /remove the finalizer/,
  },
];
