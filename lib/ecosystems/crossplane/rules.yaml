version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [finalizer.managedresource.crossplane.io]
        removedBy:
          name: its Crossplane provider
          runsIn: crossplane-provider
        loss: the external resource is left behind, with nothing to manage it
      - names: [in-use.crossplane.io]
        removedBy:
          name: its Crossplane provider
          runsIn: crossplane-provider
        waitsForOthers: true
        loss: the resources that use this config cannot connect, and so cannot be deleted
        destroysNothing: true
      - names: [finalizer.providerconfigusage.crossplane.io]
        removedBy:
          name: its Crossplane provider
          runsIn: crossplane-provider
        loss: the config can go before the resource that needs it
        destroysNothing: true
      - names: [kubernetes.crossplane.io/referred-by-object-*]
        removedBy:
          name: provider-kubernetes
          runsIn: crossplane-provider
          package: provider-kubernetes
        loss: it can go before the Object that refers to it
        destroysNothing: true
      - names: [finalizer.apiextensions.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: its composite resource and all below that live on, unless already being deleted
        destroysNothing: true
      - names: [composite.apiextensions.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: little is lost, as the garbage collector still deletes what it composed
        destroysNothing: true
      - names: [defined.apiextensions.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: the CRD is deleted under composite resources that no longer have a controller
        destroysNothing: true
      - names: [offered.apiextensions.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: the CRD is deleted under claims that no longer have a controller
        destroysNothing: true
      - names: [usage.apiextensions.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: the protection ends at once, the in-use label stays, and no delete is replayed
        destroysNothing: true
      - names: [revision.pkg.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: a stale entry stays in the package Lock
        destroysNothing: true
      - names: [lock.pkg.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: the record of dependencies between packages is lost
        destroysNothing: true
      - names: [watchoperation.ops.crossplane.io]
        removedBy:
          name: Crossplane
          workload: crossplane
          labels:
            app: crossplane
        loss: its watch is left running
        destroysNothing: true
