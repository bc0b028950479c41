# RabbitMQ's cluster-operator and messaging-topology-operator, checked in internal/controller (August 2026).
version: 1
rules:
  - kinds: [RabbitmqCluster.rabbitmq.com]
    finalizers:
      - names: [deletion.finalizers.rabbitmqclusters.rabbitmq.com]
        removedBy: { name: the RabbitMQ cluster operator, workload: rabbitmq-cluster-operator }
        loss: its Pods are not marked as being deleted for good, and can be slow to stop
        certainty: likely
  - kinds: ['*.rabbitmq.com']
    exceptKinds: [RabbitmqCluster.rabbitmq.com]
    finalizers:
      - names: [deletion.finalizers.*.rabbitmq.com]
        removedBy: { name: RabbitMQ's messaging topology operator, workload: messaging-topology-operator }
        loss: what it stands for stays in the broker
    messages:
      - contains: is not allowed to reference defined cluster
        means: Its RabbitmqCluster does not allow this namespace, so the operator never gets as far as the delete.
        advice: >-
          Add the namespace to the cluster's annotation rabbitmq.com/topology-allowed-namespaces, and restart the operator. If it was never
          allowed, nothing was created, and you can remove the finalizer.
      - contains: because it has ready messages
        means: It has spec.deleteIfEmpty set, and the queue still holds messages.
        advice: Let the consumers drain the queue, or purge it.
        mayPass: true
      - contains: because queue has consumers
        means: It has spec.deleteIfUnused set, and the queue still has consumers.
        advice: Stop the consumers.
        mayPass: true
