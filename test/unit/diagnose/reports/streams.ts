import { ago, event, object } from '../objects';
import { going, operator, reconcilerError, type Report } from './cluster';

export const STREAMS: Report[] = [
  {
    source: 'koperator 369: the broker has the deletion of topics turned off',
    objects: () => [
      ...operator('kafka/kafka-operator', { 'kafka.banzaicloud.io': ['kafkaclusters', 'kafkatopics'] }),
      object('kafka.banzaicloud.io/v1beta1', 'KafkaCluster', 'kafka/kafka', {
        status: { state: 'ClusterRunning' },
      }),
      going(
        'kafka.banzaicloud.io/v1alpha1',
        'KafkaTopic',
        'kafka/orders',
        'finalizer.kafkatopics.kafka.banzaicloud.io',
        { spec: { clusterRef: { name: 'kafka' } } },
      ),
    ],
    logs: {
      'kafka/kafka-operator': [
        reconcilerError('KafkaTopic kafka/orders', 'kafka server: Topic deletion is disabled.'),
      ],
    },
    cause: /orders/,
    says: /protected against deletion/,
    remedy: /Turn off/,
  },
  {
    source: 'pulsar-resources-operator 114: a retry finds that the topic is gone',
    objects: () => [
      ...operator('pulsar/pulsar-resources-operator', {
        'resource.streamnative.io': ['pulsartopics', 'pulsarconnections'],
      }),
      object('resource.streamnative.io/v1alpha1', 'PulsarConnection', 'shop/pulsar'),
      going(
        'resource.streamnative.io/v1alpha1',
        'PulsarTopic',
        'shop/orders',
        'cloud.streamnative.io/finalizer',
        { spec: { connectionRef: { name: 'pulsar' }, lifecyclePolicy: 'CleanUpAfterDeletion' } },
      ),
    ],
    logs: {
      'pulsar/pulsar-resources-operator': [
        reconcilerError(
          'PulsarConnection shop/pulsar',
          'reconcile topic [code: 404 reason: Topic not exist]',
        ),
        [
          ago(60),
          'ERROR',
          'controllers.PulsarConnection.PulsarTopic',
          'Failed to delete topic',
          JSON.stringify({
            pulsartopic: 'orders',
            namespace: 'shop',
            error: 'code: 404 reason: Topic not exist',
          }),
        ].join('\t'),
      ],
    },
    cause: /orders/,
    says: /gone already/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'flink-kubernetes-operator 1110: a session cluster still runs jobs that nothing cancels',
    objects: () => {
      const session = going(
        'flink.apache.org/v1beta1',
        'FlinkDeployment',
        'shop/session',
        'flinkdeployments.flink.apache.org/finalizer',
        { status: { lifecycleState: 'DELETING', jobManagerDeploymentStatus: 'READY' } },
      );
      return [
        ...operator('flink/flink-kubernetes-operator', {
          'flink.apache.org': ['flinkdeployments', 'flinksessionjobs'],
        }),
        session,
        event(
          session,
          'CleanupFailed',
          'The session cluster has non terminated jobs [5f1c0e7a9b3d4c2e8a6f0b1d2c3e4f50] that should be cancelled first',
        ),
      ];
    },
    cause: /session/,
    says: /still runs jobs that no FlinkSessionJob stands for/,
    remedy: /Cancel the jobs that the message names/,
  },
];
