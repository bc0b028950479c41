# Strimzi, checked in BatchingTopicController.java of its topic operator (August 2026).
version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [strimzi.io/topic-operator]
        removedBy:
          name: Strimzi's topic operator
          workload: entity-operator
          startedFor: { kind: Kafka.kafka.strimzi.io, nameLabel: strimzi.io/cluster }
          serves: own-namespace
          mayBeHidden: true
        loss: the Kafka topic is left behind
        certainty: likely
  - kinds: [KafkaTopic.kafka.strimzi.io]
    holdsData: true
    external:
      type: Kafka topic
      when: [{ finalizer: strimzi.io/topic-operator }]
      finalizer: strimzi.io/topic-operator
      mayKeep:
        when: [{ annotation: strimzi.io/managed, equals: ['false'] }]
        onlyIf: its Kafka cluster is kept too
      orphanWith: { annotation: strimzi.io/managed, value: 'false' }
    messages:
      - contains: TopicDeletionDisabledException
        means: The brokers run with delete.topic.enable set to false.
        advice: Turn that on in the Kafka cluster, or annotate the KafkaTopic with strimzi.io/managed=false to keep the topic.
