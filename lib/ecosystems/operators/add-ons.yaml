version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [finalizer.keda.sh]
        removedBy:
          name: KEDA
          workload: keda-operator
        loss: the replica count is not restored
        destroysNothing: true
        certainty: likely
      - names: [helm.sdk.operatorframework.io/uninstall-release, uninstall-helm-release]
        removedBy:
          name: the Helm-based operator of this kind
        loss: its Helm release is not uninstalled, so what that made outside the namespace is left behind
        certainty: likely
      - names: [istio-finalizer.install.istio.io]
        removedBy:
          name: the Istio operator
          workload: istio-operator
        loss: the mesh's control plane and webhooks are left behind
        destroysNothing: true
        certainty: likely
