version: 1
rules:
  - kinds: [ApplicationSet.argoproj.io]
    finalizers:
      - names: [resources-finalizer.argocd.argoproj.io*]
        removedBy:
          name: Argo CD's ApplicationSet controller
          workload: argocd-applicationset-controller
          mayBeHidden: true
        loss: its Applications go in no order
        destroysNothing: true
        certainty: likely
  - kinds: [AppProject.argoproj.io]
    finalizers:
      - names: [resources-finalizer.argocd.argoproj.io*]
        removedBy:
          name: Argo CD's application controller
          workload: argocd-application-controller
          kind: StatefulSet
          mayBeHidden: true
        loss: its Applications cannot finish deleting
        destroysNothing: true
        certainty: likely
  - kinds: ['*']
    finalizers:
      - names: [resources-finalizer.argocd.argoproj.io*]
        removedBy:
          name: Argo CD's application controller
          workload: argocd-application-controller
          kind: StatefulSet
          mayBeHidden: true
        loss: everything that it deployed is left behind
        destroysNothing: true
        certainty: likely
      - names: ['*-delete-finalizer.argocd.argoproj.io*']
        removedBy:
          name: Argo CD's application controller
          workload: argocd-application-controller
          kind: StatefulSet
          mayBeHidden: true
        loss: its delete hooks never run
        destroysNothing: true
        certainty: likely
      - names: [argocd.argoproj.io/hook-finalizer]
        removedBy:
          name: Argo CD's application controller
          workload: argocd-application-controller
          kind: StatefulSet
          mayBeHidden: true
        loss: the sync can miss this hook's result
        destroysNothing: true
        certainty: likely
