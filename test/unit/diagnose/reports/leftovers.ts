import { ago, annotated, core, event, object, ownedBy, saying } from '../objects';
import {
  addedBy,
  definition,
  going,
  goingNamespace,
  HOUR,
  klog,
  operator,
  unready,
  type Report,
} from './cluster';

const MANAGED = 'finalizer.managedresource.crossplane.io';

export const LEFTOVERS: Report[] = [
  {
    source: 'aws-controllers-k8s 1707: a queue is gone, and the controller does not know that error',
    objects: () => [
      ...operator('ack-system/ack-sqs-controller', { 'sqs.services.k8s.aws': ['queues'] }),
      saying(
        going(
          'sqs.services.k8s.aws/v1alpha1',
          'Queue',
          'default/ackqueue-0',
          'finalizers.sqs.services.k8s.aws/Queue',
          {
            spec: { queueName: 'ackqueue-0' },
            status: { ackResourceMetadata: { arn: 'arn:aws:sqs:us-west-2:111122223333:ackqueue-0' } },
          },
        ),
        'ACK.Recoverable',
        'True',
        undefined,
        'AWS.SimpleQueueService.NonExistentQueue: The specified queue does not exist for this wsdl version.\n\tstatus code: 400, request id: 7a1e',
      ),
    ],
    cause: /ackqueue/,
    says: /gone already/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'argo-cd 5817: the destination cluster of an Application was removed',
    objects: () => {
      const message = 'unable to find destination server: there are no clusters with this name: cluster6';
      const app = going(
        'argoproj.io/v1alpha1',
        'Application',
        'argocd/guestbook',
        'resources-finalizer.argocd.argoproj.io',
        {
          spec: { project: 'default', destination: { name: 'cluster6', namespace: 'guestbook' } },
          status: {
            conditions: [
              { type: 'DeletionError', message, lastTransitionTime: ago(HOUR) },
              { type: 'InvalidSpecError', message, lastTransitionTime: ago(3 * HOUR) },
            ],
          },
        },
      );
      return [
        ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
        object('argoproj.io/v1alpha1', 'AppProject', 'argocd/default'),
        app,
        event(app, 'StatusRefreshed', `Unable to delete application resources: ${message}`),
      ];
    },
    cause: /guestbook/,
    says: /gone already.*no clusters with this name/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'cloud-provider-openstack 909: the disk of an attached volume was deleted by hand',
    objects: () => [
      ...operator('kube-system/csi-cinder-controllerplugin', {
        'storage.k8s.io': ['volumeattachments'],
        '': ['persistentvolumes'],
      }),
      going('v1', 'PersistentVolume', 'pvc-b261', 'external-attacher/cinder-csi-openstack-org', {
        spec: {
          csi: { driver: 'cinder.csi.openstack.org', volumeHandle: '8c7d4722' },
          persistentVolumeReclaimPolicy: 'Delete',
          claimRef: { namespace: 'shop', name: 'data' },
        },
        status: { phase: 'Released' },
      }),
      going(
        'storage.k8s.io/v1',
        'VolumeAttachment',
        'csi-593c',
        'external-attacher/cinder-csi-openstack-org',
        {
          spec: {
            attacher: 'cinder.csi.openstack.org',
            nodeName: 'node-a',
            source: { persistentVolumeName: 'pvc-b261' },
          },
          status: {
            attached: true,
            detachError: {
              message: 'rpc error: code = NotFound desc = ControllerUnpublishVolume Volume not found',
              time: ago(60),
            },
          },
        },
      ),
    ],
    cause: /VolumeAttachment/,
    says: /gone already/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'external-secrets 3609: the deletion policy was changed after the finalizer was added',
    isMissed: true,
    objects: () => [
      ...operator('external-secrets/external-secrets', {
        'external-secrets.io': ['pushsecrets', 'secretstores'],
      }),
      saying(object('external-secrets.io/v1beta1', 'SecretStore', 'shop/vault'), 'Ready', 'True', 'Valid'),
      core('Secret', 'shop/token'),
      saying(
        going(
          'external-secrets.io/v1alpha1',
          'PushSecret',
          'shop/token',
          'pushsecret.externalsecrets.io/finalizer',
          {
            spec: {
              deletionPolicy: 'None',
              secretStoreRefs: [{ kind: 'SecretStore', name: 'vault' }],
              selector: { secret: { name: 'token' } },
            },
          },
        ),
        'Ready',
        'True',
        'Synced',
        'PushSecret synced successfully',
      ),
    ],
    cause: /token/,
    says: /deletionPolicy/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'provider-aws 1729: the provider does not notice that a CIDR block is gone',
    objects: () => [
      annotated(
        saying(
          unready(
            going('ec2.aws.crossplane.io/v1beta1', 'VPCCIDRBlock', 'extra', MANAGED, {
              spec: { forProvider: { region: 'us-east-1' } },
            }),
            'Deleting',
            '',
            2 * HOUR,
          ),
          'Synced',
          'True',
          'ReconcileSuccess',
        ),
        { 'crossplane.io/external-name': 'vpc-cidr-assoc-0a1b2c3d4e5f60718' },
      ),
    ],
    cause: /extra/,
    says: /gone and its controller has not noticed/,
    remedy: /still exists, and orphan it/,
  },
  {
    source: 'kube-arangodb 157: a claim outlives the deployment whose finalizer it has',
    objects: () => [
      ...operator('default/arango-deployment-operator', {
        'database.arangodb.com': ['arangodeployments'],
        '': ['persistentvolumeclaims', 'pods'],
      }),
      definition('database.arangodb.com/v1alpha', 'ArangoDeployment'),
      ownedBy(
        object('database.arangodb.com/v1alpha', 'ArangoDeployment', 'default/db'),
        going(
          'v1',
          'PersistentVolumeClaim',
          'default/db-agent-1',
          'pvc.database.arangodb.com/member-exists',
          { status: { phase: 'Bound' } },
        ),
      ),
    ],
    cause: /ArangoDeployment/,
    says: /gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'rancher 35427: a ConfigMap was imported with a made-up finalizer',
    objects: () => [
      ...operator('cattle-system/cattle-cluster-agent', { '*': ['*'] }),
      goingNamespace('ns1'),
      addedBy('kubectl-client-side-apply', going('v1', 'ConfigMap', 'ns1/stuck', 'stuck.io/stuck')),
    ],
    cause: /stuck/,
    says: /added with kubectl/,
    remedy: /Remove the finalizer/,
  },
  {
    source: 'external-snapshotter 349: a snapshot of a claim that was being deleted never got ready',
    objects: () => {
      const message =
        'Failed to create snapshot content with error snapshot controller failed to update data on API server: cannot add finalizer on claim because it is being deleted';
      const snapshot = going(
        'snapshot.storage.k8s.io/v1beta1',
        'VolumeSnapshot',
        'default/nightly',
        'snapshot.storage.kubernetes.io/volumesnapshot-as-source-protection',
        {
          spec: { source: { persistentVolumeClaimName: 'data' } },
          status: { readyToUse: false, error: { message } },
        },
      );
      return [
        ...operator('kube-system/snapshot-controller', {
          'snapshot.storage.k8s.io': ['volumesnapshots', 'volumesnapshotcontents'],
          '': ['persistentvolumeclaims'],
        }),
        snapshot,
        event(snapshot, 'SnapshotContentCreationFailed', message, 54 * 60),
        going(
          'v1',
          'PersistentVolumeClaim',
          'default/data',
          'snapshot.storage.kubernetes.io/pvc-as-source-protection',
          { status: { phase: 'Bound' } },
        ),
      ];
    },
    cause: /nightly/,
    says: /never created/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'sig-storage-lib-external-provisioner 87: a conflict on the last update is never retried',
    objects: () => [
      ...operator('kube-system/csi-provisioner', { '': ['persistentvolumes'] }),
      going('v1', 'PersistentVolume', 'pvc-9041b405', 'external-provisioner.volume.kubernetes.io/finalizer', {
        spec: {
          csi: { driver: 'disk.csi.example.org', volumeHandle: 'd-1' },
          persistentVolumeReclaimPolicy: 'Delete',
          claimRef: { namespace: 'shop', name: 'data' },
        },
        status: { phase: 'Released' },
      }),
    ],
    logs: {
      'kube-system/csi-provisioner': [
        klog(
          'I',
          'delete "pvc-9041b405": failed to remove finalizer for persistentvolume: Operation cannot be fulfilled on persistentvolumes "pvc-9041b405": the object has been modified; please apply your changes to the latest version and try again',
        ),
      ],
    },
    cause: /pvc-9041/,
    says: /conflicts with/,
    remedy: /remove the finalizer/,
  },
];
