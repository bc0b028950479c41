version: 1
rules:
  # Longhorn keeps its own objects in the namespace that it runs in.
  - kinds: ['*.longhorn.io']
    finalizers:
      - names: [longhorn.io]
        removedBy:
          name: Longhorn
          workload: longhorn-manager
          kind: DaemonSet
          serves: own-namespace
        loss: replica data is left on the nodes
        certainty: likely
  - kinds: [Replica.longhorn.io, Engine.longhorn.io]
    references:
      - { field: status.instanceManagerName, kind: InstanceManager.longhorn.io }
  - kinds: ['*']
    finalizers:
      - names: [controller.cattle.io/namespace-auth]
        removedBy:
          name: Rancher
        loss: the project's role bindings are left behind
        destroysNothing: true
        certainty: likely
      - names: [operators.coreos.com/csv-cleanup]
        removedBy:
          name: Operator Lifecycle Manager
          workload: olm-operator
        loss: cluster roles and webhooks are left behind
        destroysNothing: true
        certainty: likely
      - names: [acme.cert-manager.io/finalizer, finalizer.acme.cert-manager.io]
        removedBy:
          name: cert-manager
          workload: cert-manager
        loss: the DNS record and the solver objects are left behind
        destroysNothing: true
        certainty: likely
      - names: [ceph.rook.io/disaster-protection]
        removedBy:
          name: the Rook operator
          workload: rook-ceph-operator
        loss: the keys needed to recover the storage cluster are lost
        destroysNothing: true
        certainty: likely
      - names: ['*.ceph.rook.io']
        removedBy:
          name: the Rook operator
          workload: rook-ceph-operator
        loss: pools and data on the hosts are left behind, and data can be lost
        certainty: likely
      - names: [longhorn.io]
        removedBy:
          name: Longhorn
          workload: longhorn-manager
          kind: DaemonSet
        loss: replica data is left on the nodes
        certainty: likely
      - names: [finalizer.keda.sh]
        removedBy:
          name: KEDA
          workload: keda-operator
        loss: the replica count is not restored
        destroysNothing: true
        certainty: likely
      - names: [strimzi.io/topic-operator]
        removedBy:
          name: Strimzi's topic operator
          workload: entity-operator
          startedFor: { kind: Kafka.kafka.strimzi.io, nameLabel: strimzi.io/cluster }
          serves: own-namespace
          mayBeHidden: true
        loss: the Kafka topic is left behind
        certainty: likely
      - names: [pushsecret.externalsecrets.io/finalizer]
        removedBy:
          name: External Secrets
          workload: external-secrets
        loss: the remote secret is left behind
        certainty: likely
      - names: [externalsecrets.external-secrets.io/externalsecret-cleanup]
        removedBy:
          name: External Secrets
          workload: external-secrets
        loss: the Secret that it wrote can be left behind
        destroysNothing: true
        certainty: likely
      - names: [externalsecrets.external-secrets.io/ces-*]
        removedBy:
          name: External Secrets
          workload: external-secrets
        loss: the ClusterExternalSecret that it names does not clean up in this namespace, which is emptied anyway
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
