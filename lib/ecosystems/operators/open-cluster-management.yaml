# Open Cluster Management, checked in pkg/work, pkg/registration/hub and pkg/operator of open-cluster-management-io/ocm (August 2026).
version: 1
rules:
  - kinds: [ManifestWork.work.open-cluster-management.io]
    finalizers:
      - names: [cluster.open-cluster-management.io/manifest-work-cleanup]
        removedBy: { name: the work agent on the managed cluster }
        ifSilent:
          means: >-
            The agent on the managed cluster removes it, once all that the work applied there is gone. That cluster is likely offline
            or detached, or an object there is stuck.
          advice: >-
            Check that the ManagedCluster with the name of this namespace is available, and look at its AppliedManifestWorks. If the
            cluster is gone for good, remove the finalizer.
        loss: what it applied may stay on the managed cluster
        certainty: likely
  - kinds: [RoleBinding.rbac.authorization.k8s.io]
    finalizers:
      - names: [cluster.open-cluster-management.io/manifest-work-cleanup]
        removedBy: &hub { name: the hub's registration controller }
        # The hub deletes the works itself, but only after the add-ons, so a live one is no fault.
        waitsForOthers: true
        ifSilent:
          means: The hub keeps the work agent's rights until the last ManifestWork in this namespace is gone.
          advice: Find out what holds those ManifestWorks. If none is left, remove the finalizer.
        loss: the work agent loses its rights on the hub, and cannot release its ManifestWorks
        certainty: likely
  - kinds: [ManagedCluster.cluster.open-cluster-management.io]
    finalizers:
      - names:
          - cluster.open-cluster-management.io/resource-cleanup
          - cluster.open-cluster-management.io/api-resource-cleanup
        removedBy: *hub
        waitsForOthers: true
        ifSilent:
          means: &works The hub waits for the ManagedClusterAddOns and ManifestWorks in the cluster's namespace, which need the cluster's agent.
          advice: &releaseWorks >-
            List them in the namespace with the cluster's name. Get the agent connected again, or remove their finalizers if the cluster
            is gone for good.
        loss: the cluster's add-ons, works and rights stay on the hub
        certainty: likely
    messages:
      - { contains: the finalizer pending count is, means: *works, advice: *releaseWorks, mayPass: true }
  - kinds: [ClusterManager.operator.open-cluster-management.io]
    finalizers:
      - names: [operator.open-cluster-management.io/cluster-manager-cleanup]
        removedBy: { name: the cluster manager operator }
        waitsForOthers: true
        ifSilent:
          means: The operator deletes the hub's CRDs first, and so waits for every add-on, ManifestWork and ManagedCluster.
          advice: Find those that are left, and see what holds them.
        loss: the hub's CRDs, controllers and webhooks can be left behind
        certainty: likely
  - kinds: [Klusterlet.operator.open-cluster-management.io]
    finalizers:
      - names: [operator.open-cluster-management.io/klusterlet-*cleanup]
        removedBy: { name: the klusterlet operator }
        loss: the agents, their rights and their CRDs are left behind
        certainty: likely
