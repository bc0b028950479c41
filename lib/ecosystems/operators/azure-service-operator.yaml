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
      keep:
        - annotation: serviceoperator.azure.com/reconcile-policy
          equals: [skip, detach-on-delete]
          namespaceDefault: serviceoperator.azure.com/reconcile-policy
