# Karmada, checked in pkg/controllers/cluster and pkg/controllers/execution (2026).
version: 1
rules:
  - kinds: [Work.work.karmada.io]
    finalizers:
      - names: [karmada.io/execution-controller]
        removedBy: { name: Karmada's controller manager or the member cluster's agent }
        ifSilent:
          means: Karmada has to delete the workload from the member cluster, and keeps trying while that cluster is not ready or not registered.
          advice: Get the member cluster ready, or unjoin it if it is gone for good. If it has been unjoined already, remove the finalizer.
        loss: the workload stays on the member cluster
        certainty: likely
  - kinds: [Cluster.cluster.karmada.io]
    finalizers:
      - names: [karmada.io/cluster-controller]
        removedBy: { name: Karmada's controller manager }
        waitsForOthers: true
        ifSilent:
          means: Karmada waits until the cluster's execution namespace is gone with its Works, and no binding has the cluster as a target.
          advice: Find out what holds the Works in that namespace, and which bindings still name the cluster.
        loss: its Works and its place in bindings are left behind
        certainty: likely
