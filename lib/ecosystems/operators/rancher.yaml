# Rancher (pkg/controllers) and Fleet (internal/cmd/controller), checked in August 2026.
version: 1
rules:
  # Rancher manages other clusters from outside, so no workload is named.
  - kinds: ['*']
    finalizers:
      - names: [controller.cattle.io/namespace-auth]
        removedBy: &rancher { name: Rancher }
        loss: the project's role bindings are left behind
        destroysNothing: true
        certainty: likely
  - kinds: [Cluster.provisioning.cattle.io]
    finalizers:
      - names: [wrangler.cattle.io/provisioning-cluster-remove]
        removedBy: *rancher
        waitsForOthers: true
        ifSilent:
          means: Rancher waits for the Cluster API Cluster and the RKEControlPlane of the same name, and for their Machines.
          advice: List those in the same namespace, and find out what holds the ones that are left.
        loss: its machines can be left running, and its kubeconfig user is left behind
        certainty: likely
  # Fleet's workloads have the name of a shard at the end.
  - kinds: [GitRepo.fleet.cattle.io]
    finalizers:
      - names: [fleet.cattle.io/gitrepo-finalizer]
        removedBy: { name: Fleet's gitjob controller }
        waitsForOthers: true
        ifSilent:
          means: Fleet deletes the Bundles of a GitRepo first, and waits until they are gone.
          advice: Find out what holds its Bundles. If none is left, check that the gitjob controller of its shard runs.
        loss: its Bundles stay, and so does all that they deployed
        certainty: likely
  - kinds: [Bundle.fleet.cattle.io]
    finalizers:
      - names: [fleet.cattle.io/bundle-finalizer]
        removedBy: &fleet { name: Fleet's controller }
        waitsForOthers: true
        ifSilent:
          means: Fleet deletes the BundleDeployments of a Bundle first, which are in the namespaces of its target clusters.
          advice: Find out what holds those BundleDeployments. If none is left, check that the fleet-controller of its shard runs.
        loss: its BundleDeployments stay, and so does what they installed
        certainty: likely
  - kinds: [Cluster.fleet.cattle.io]
    finalizers:
      - names: [fleet.cattle.io/cluster-finalizer]
        removedBy: *fleet
        loss: the cluster's namespace and the Bundle of its agent are left behind
        certainty: likely
