version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [finalizers.*.services.k8s.aws/*]
        removedBy:
          name: the ACK controller for its service
        loss: the AWS resource is left behind
        certainty: likely
  - kinds: ['*.*.services.k8s.aws']
    errorConditions: [ACK.Terminal, ACK.Recoverable]
    external:
      id: [{ field: status.ackResourceMetadata.arn }]
      finalizer: finalizers.*.services.k8s.aws/*
      keep:
        # Any policy but `delete` retains. The controller's own --deletion-policy flag cannot be seen.
        - annotation: services.k8s.aws/deletion-policy
          notEquals: [delete]
          namespaceDefault: '{group}/deletion-policy'
        - { annotation: services.k8s.aws/read-only, equals: ['true'] }
