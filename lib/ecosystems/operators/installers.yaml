# OLM (pkg/controller/operators/olm), Istio's Sail operator (controllers/) and Gardener's resource manager (pkg/resourcemanager), checked in 2026.
version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [operators.coreos.com/csv-cleanup]
        removedBy: { name: Operator Lifecycle Manager, workload: olm-operator }
        ifSilent:
          means: OLM deletes the cluster roles, bindings and webhook configurations of this version, and waits until they are gone.
          advice: Look for those that are labelled with this object as their owner, and find out what holds them.
        loss: cluster roles and webhooks are left behind
        destroysNothing: true
        certainty: likely
  - kinds: ['*.sailoperator.io']
    finalizers:
      - names: [sailoperator.io/sail-operator]
        removedBy: { name: Istio's Sail operator }
        loss: the charts that it installed are not uninstalled
        certainty: likely
  - kinds: [ManagedResource.resources.gardener.cloud]
    finalizers:
      - names: [resources.gardener.cloud/gardener-resource-manager]
        removedBy: { name: Gardener's resource manager }
        waitsForOthers: true
        loss: the objects that it applied stay in the target cluster
        certainty: likely
