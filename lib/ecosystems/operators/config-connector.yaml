version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [cnrm.cloud.google.com/finalizer]
        removedBy:
          name: Config Connector
          workload: cnrm-controller-manager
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
          mayBeHidden: true
        loss: an uninstall of Config Connector can delete the cloud resource
        certainty: likely
      - names: [configconnector.cnrm.cloud.google.com/finalizer]
        removedBy:
          name: the Config Connector operator
          workload: configconnector-operator
          mayBeHidden: true
        loss: its controllers and their roles are left behind
        certainty: likely
  - kinds: ['*.*.cnrm.cloud.google.com']
    # These configure Config Connector itself.
    exceptKinds: ['*.core.cnrm.cloud.google.com']
    external:
      id: [{ field: status.externalRef }, { field: status.selfLink }, { field: spec.resourceID }]
      finalizer: cnrm.cloud.google.com/finalizer
      keep:
        - { annotation: cnrm.cloud.google.com/deletion-policy, equals: [abandon] }
