import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { ago, core, deleted, event, held, inCluster, namespace, object, saying } from './objects';

// Model-written and model-labelled, after the public bug report that each names.

const going = (apiVersion: string, kind: string, path: string, finalizer: string, rest?: object) =>
  deleted(held(object(apiVersion, kind, path, rest), finalizer));
const google = (service: string, kind: string, message: string) =>
  saying(
    going(`${service}.cnrm.cloud.google.com/v1beta1`, kind, 'app/main', 'cnrm.cloud.google.com/finalizer'),
    'Ready',
    'False',
    'DeleteFailed',
    `Delete call failed: ${message}`,
  );
const rabbitUser = going(
  'rabbitmq.com/v1beta1',
  'User',
  'app/worker',
  'deletion.finalizers.users.rabbitmq.com',
);

const REPORTS: [report: string, objects: KubeObject[], cause: string, firstRemedy: RegExp][] = [
  [
    'k8s-config-connector 92: the project was deleted',
    [
      google(
        'container',
        'ContainerCluster',
        'error fetching live state: Google Compute Engine: Project #1234 has been deleted',
      ),
    ],
    'ContainerCluster/main',
    /nothing is left to delete.*orphan/,
  ],
  [
    'k8s-config-connector 143: the database has sessions',
    [
      google(
        'sql',
        'SQLDatabase',
        'googleapi: Error 400: Invalid request: failed to delete database "main". Detail: pq: database "main" is being accessed by other users.',
      ),
    ],
    'SQLDatabase/main',
    /still depends on it/,
  ],
  [
    'k8s-config-connector 479: the API quota is used up',
    [
      google(
        'container',
        'ContainerNodePool',
        "GCE API call quota has been exceeded: Quota exceeded for quota group 'default' and limit 'Queries per 100 seconds'",
      ),
    ],
    'ContainerNodePool/main',
    /rate limit/,
  ],
  [
    'k8s-config-connector 6863: a deleted instance answers 403',
    [
      google(
        'sql',
        'SQLInstance',
        'deleting SQLInstance main failed: googleapi: Error 403: The caller does not have permission, forbidden',
      ),
    ],
    'SQLInstance/main',
    /already gone/,
  ],
  [
    'k8s-config-connector 4304: the operator lacks a role',
    [
      going(
        'core.cnrm.cloud.google.com/v1beta1',
        'ConfigConnectorContext',
        'app/context',
        'configconnector.cnrm.cloud.google.com/finalizer',
        {
          status: {
            errors: [
              'edgenetworknetworks.edgenetwork.cnrm.cloud.google.com is forbidden: User "system:serviceaccount:configconnector-operator-system:configconnector-operator" cannot list resource "edgenetworknetworks" in API group "edgenetwork.cnrm.cloud.google.com" in the namespace "app"',
            ],
          },
        },
      ),
    ],
    'ServiceAccount/configconnector-operator',
    /Grant.*can-i list edgenetworknetworks/,
  ],
  [
    'aws-controllers-k8s 2627: deletion protection ends in a terminal condition',
    [
      saying(
        going(
          'documentdb.services.k8s.aws/v1alpha1',
          'DBCluster',
          'app/docs',
          'finalizers.documentdb.services.k8s.aws/DBCluster',
          { spec: { deletionProtection: true } },
        ),
        'ACK.Terminal',
        'True',
        undefined,
        'InvalidParameterCombination: Cannot delete protected Cluster, please disable deletion protection and try again.',
      ),
    ],
    'DBCluster/docs',
    /deletion protection.*spec.deletionProtection/,
  ],
  [
    'rook 10702: a claim still has a bucket in the store',
    [
      saying(
        going('ceph.rook.io/v1', 'CephObjectStore', 'rook-ceph/store', 'cephobjectstore.ceph.rook.io'),
        'DeletionIsBlocked',
        'True',
        'ObjectHasDependents',
        'CephObjectStore "rook-ceph/store" will not be deleted until all dependents are removed: buckets in the object store (could be from ObjectBucketClaims or COSI Buckets): [test-bucket-08e2b560-21c9-4787-93bf-c2cf913a26fe]',
      ),
      object('objectbucket.io/v1alpha1', 'ObjectBucketClaim', 'rook-ceph/test-bucket'),
    ],
    'ObjectBucketClaim/test-bucket',
    /teardown delete objectbucketclaim/,
  ],
  [
    'messaging-topology-operator 195: the user was never fully made',
    [rabbitUser, event(rabbitUser, 'FailedDelete', 'failed to retrieve user credentials secret from status')],
    'User/worker',
    /never (been )?(made|created)/,
  ],
  [
    'pulsar-resources-operator 114: the topic is already deleted',
    [
      saying(
        going(
          'resource.streamnative.io/v1alpha1',
          'PulsarTopic',
          'app/orders',
          'cloud.streamnative.io/finalizer',
        ),
        'Ready',
        'False',
        'ReconcileError',
        'code: 404 reason: Topic not exist',
      ),
    ],
    'PulsarTopic/orders',
    /nothing is left to delete.*remove the finalizer/,
  ],
  [
    'redpanda-operator 1234: the broker went with the namespace',
    [
      deleted(namespace('app')),
      core('Service', 'default/kubernetes'),
      saying(
        going('cluster.redpanda.com/v1alpha2', 'Topic', 'app/orders', 'operator.redpanda.com/finalizer'),
        'Ready',
        'False',
        'Failed',
        'unable to dial: dial tcp: lookup redpanda-0.redpanda.app.svc.cluster.local.: no such host',
      ),
    ],
    'Service/redpanda',
    /^(?!.*apply Service).*nothing is left to delete.*remove the finalizer/,
  ],
  [
    'kuadrant-operator 169: the error is from long before, and the operator has stalled',
    [
      going('kuadrant.io/v1beta1', 'Kuadrant', 'app/sample', 'kuadrant.io/finalizer', {
        status: {
          conditions: [
            {
              type: 'Ready',
              status: 'False',
              reason: 'ReconcilliationError',
              lastTransitionTime: ago(9000),
              message: 'IstioOperator.install.istio.io "istiocontrolplane" not found',
            },
          ],
        },
      }),
      object('install.istio.io/v1alpha1', 'IstioOperator', 'app/istiocontrolplane'),
    ],
    'Kuadrant/sample',
    /restart/i,
  ],
];

it.each(REPORTS)('%s', (_, objects, cause, firstRemedy) => {
  const [finding] = inCluster(objects);
  expect(`${finding?.cause.kind}/${finding?.cause.name}`).toBe(cause);
  const { title, consequence, commands } = finding!.remedies[0]!;
  expect([title, consequence, ...commands].join(' ')).toMatch(firstRemedy);
});
