version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [serviceoperator.azure.com/finalizer]
        removedBy:
          name: Azure Service Operator
          workload: azureserviceoperator-controller-manager
        loss: the Azure resource is left behind
        certainty: likely
  - kinds: ['*.*.azure.com']
    external:
      # Other tools have groups under azure.com too.
      when:
        - { finalizer: serviceoperator.azure.com/finalizer }
        - { annotation: serviceoperator.azure.com/resource-id }
      id: [{ annotation: serviceoperator.azure.com/resource-id }, { field: status.id }]
      finalizer: serviceoperator.azure.com/finalizer
      orphanWith: { annotation: serviceoperator.azure.com/reconcile-policy, value: detach-on-delete }
      keep:
        - annotation: serviceoperator.azure.com/reconcile-policy
          equals: [skip, detach-on-delete]
          namespaceDefault: serviceoperator.azure.com/reconcile-policy
  - kinds:
      - Redis.cache.azure.com
      - RedisEnterprise.cache.azure.com
      - Disk.compute.azure.com
      - Image.compute.azure.com
      - Snapshot.compute.azure.com
      - Registry.containerregistry.azure.com
      - BackupVault.dataprotection.azure.com
      - Database.dbformariadb.azure.com
      - Server.dbformariadb.azure.com
      - FlexibleServer.dbformysql.azure.com
      - FlexibleServersDatabase.dbformysql.azure.com
      - FlexibleServer.dbforpostgresql.azure.com
      - FlexibleServersDatabase.dbforpostgresql.azure.com
      - DatabaseAccount.documentdb.azure.com
      - '*Collection.documentdb.azure.com'
      - '*Container.documentdb.azure.com'
      - '*Database.documentdb.azure.com'
      - Namespace.eventhub.azure.com
      - NamespacesEventhub.eventhub.azure.com
      - Vault.keyvault.azure.com
      - Workspace.operationalinsights.azure.com
      - ResourceGroup.resources.azure.com
      - Namespace.servicebus.azure.com
      - NamespacesQueue.servicebus.azure.com
      - NamespacesTopic.servicebus.azure.com
      - Server.sql.azure.com
      - ServersDatabase.sql.azure.com
      - StorageAccount.storage.azure.com
      - '*Container.storage.azure.com'
      - '*Queue.storage.azure.com'
      - '*Share.storage.azure.com'
      - '*Table.storage.azure.com'
    holdsData: true
