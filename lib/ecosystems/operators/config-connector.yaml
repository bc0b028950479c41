version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [cnrm.cloud.google.com/finalizer]
        removedBy:
          name: Config Connector
          workload: cnrm-controller-manager
          kind: StatefulSet
          startedFor:
            kind: ConfigConnectorContext.core.cnrm.cloud.google.com
            name: configconnectorcontext.core.cnrm.cloud.google.com
          labels:
            cnrm.cloud.google.com/component: cnrm-controller-manager
          serves: { namespaceLabel: cnrm.cloud.google.com/scoped-namespace }
          mayBeHidden: true
        loss: the Google Cloud resource is left behind
        certainty: likely
      - names: [cnrm.cloud.google.com/deletion-defender]
        removedBy:
          name: Config Connector's deletion defender
          workload: cnrm-deletiondefender
          kind: StatefulSet
          mayBeHidden: true
        loss: an uninstall of Config Connector can delete the cloud resource
        destroysNothing: true
        certainty: likely
      - names: [configconnector.cnrm.cloud.google.com/finalizer]
        removedBy:
          name: the Config Connector operator
          workload: configconnector-operator
          kind: StatefulSet
          mayBeHidden: true
        loss: its controllers and their roles are left behind
        destroysNothing: true
        certainty: likely
  - kinds: ['*.*.cnrm.cloud.google.com']
    # These configure Config Connector itself.
    exceptKinds: ['*.core.cnrm.cloud.google.com']
    external:
      id: [{ field: status.externalRef }, { field: status.selfLink }, { field: spec.resourceID }]
      finalizer: cnrm.cloud.google.com/finalizer
      orphanWith: { annotation: cnrm.cloud.google.com/deletion-policy, value: abandon }
      keep:
        - { annotation: cnrm.cloud.google.com/deletion-policy, equals: [abandon] }
      protection:
        - { field: spec.deletionProtection, equals: [true, PROTECTED] }
        - { field: spec.deletionProtectionEnabled }
        - { field: spec.settings.deletionProtectionEnabled }
        - { field: spec.deleteProtectionState, equals: [DELETE_PROTECTION_ENABLED] }
        - { field: spec.enableDropProtection }
    paused:
      - { annotation: cnrm.cloud.google.com/actuation-mode, equals: [Paused] }
    pausedWith:
      - kind: ConfigConnectorContext.core.cnrm.cloud.google.com
        when: { field: spec.actuationMode, equals: [Paused] }
      - kind: ConfigConnector.core.cnrm.cloud.google.com
        when: { field: spec.actuationMode, equals: [Paused] }
  - kinds:
      - AlloyDBBackup.alloydb.cnrm.cloud.google.com
      - AlloyDBCluster.alloydb.cnrm.cloud.google.com
      - ArtifactRegistryRepository.artifactregistry.cnrm.cloud.google.com
      - BigQueryDataset.bigquery.cnrm.cloud.google.com
      - BigQueryTable.bigquery.cnrm.cloud.google.com
      - BigtableInstance.bigtable.cnrm.cloud.google.com
      - BigtableTable.bigtable.cnrm.cloud.google.com
      - ComputeDisk.compute.cnrm.cloud.google.com
      - ComputeImage.compute.cnrm.cloud.google.com
      - ComputeSnapshot.compute.cnrm.cloud.google.com
      - FilestoreBackup.filestore.cnrm.cloud.google.com
      - FilestoreInstance.filestore.cnrm.cloud.google.com
      - FirestoreDatabase.firestore.cnrm.cloud.google.com
      - KMSCryptoKey.kms.cnrm.cloud.google.com
      - PubSubSubscription.pubsub.cnrm.cloud.google.com
      - RedisCluster.redis.cnrm.cloud.google.com
      - RedisInstance.redis.cnrm.cloud.google.com
      - Project.resourcemanager.cnrm.cloud.google.com
      - SecretManagerSecret.secretmanager.cnrm.cloud.google.com
      - SecretManagerSecretVersion.secretmanager.cnrm.cloud.google.com
      - SpannerDatabase.spanner.cnrm.cloud.google.com
      - SpannerInstance.spanner.cnrm.cloud.google.com
      - SQLDatabase.sql.cnrm.cloud.google.com
      - SQLInstance.sql.cnrm.cloud.google.com
      - StorageBucket.storage.cnrm.cloud.google.com
    holdsData: true
