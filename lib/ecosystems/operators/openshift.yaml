# OpenShift's machine-api-operator (pkg/controller/machine) and Hive (pkg/controller/clusterdeployment), checked in 2026.
version: 1
rules:
  - kinds: [Machine.machine.openshift.io]
    finalizers:
      - names: [machine.machine.openshift.io]
        removedBy: { name: OpenShift's machine controller, workload: machine-api-controllers }
        takesMinutes: 15
        loss: the instance is left running, and its Node is not drained
    messages:
      - contains: operation currently blocked by
        means: A lifecycle hook in its spec.lifecycleHooks holds it until the hook's owner takes the hook away.
        advice: >-
          Find out what the owner that the message names is waiting for. Remove the hook yourself only if that owner is gone, because a
          hook may be all that protects a quorum.
        mayPass: true
  - kinds: [ClusterDeployment.hive.openshift.io]
    paused:
      - { annotation: hive.openshift.io/reconcile-pause, equals: ['true', 'True'] }
    finalizers:
      - names: [hive.openshift.io/deprovision]
        removedBy: { name: Hive, workload: hive-controllers }
        takesMinutes: 30
        ifSilent:
          means: >-
            Hive waits until it has destroyed the cluster in the cloud and its DNSZone is gone. It does not start while the annotation
            hive.openshift.io/protected-delete is true, or during a relocation.
          advice: >-
            Check that annotation, and look at the ClusterDeprovision and the DNSZone in this namespace. With spec.preserveOnDelete set to
            true, Hive lets go and leaves the cluster running.
        loss: the cluster keeps running in the cloud
    external:
      type: cluster
      when: [{ finalizer: hive.openshift.io/deprovision }]
      id: [{ field: spec.clusterMetadata.infraID }]
      finalizer: hive.openshift.io/deprovision
      keep: [{ field: spec.preserveOnDelete }]
    holdsData: true
