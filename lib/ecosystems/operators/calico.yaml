# The Tigera operator, checked in pkg/controller/installation and MaintainInstallationFinalizer of tigera/operator (August 2026).
version: 1
rules:
  - kinds: [Installation.operator.tigera.io]
    finalizers:
      - names: [operator.tigera.io/apiserver-controller]
        removedBy: &operator { name: the Tigera operator, workload: tigera-operator }
        waitsFor:
          - { kinds: [APIServer.operator.tigera.io], among: cluster }
        loss: &loss Calico's network plugin can go before Pods that need it in order to stop
      - names: [operator.tigera.io/goldmane-controller]
        removedBy: *operator
        waitsFor:
          - { kinds: [Goldmane.operator.tigera.io], among: cluster }
        loss: *loss
      - names: [operator.tigera.io/whisker-controller]
        removedBy: *operator
        waitsFor:
          - { kinds: [Whisker.operator.tigera.io], among: cluster }
        loss: *loss
      - names: [operator.tigera.io/gatewayapi-controller]
        removedBy: *operator
        waitsFor:
          - { kinds: [GatewayAPI.operator.tigera.io], among: cluster }
        loss: *loss
      - names: [operator.tigera.io/installation-controller]
        removedBy: *operator
        waitsForOthers: true
        ifSilent:
          means: The operator waits until calico-kube-controllers and Calico's CSI driver are gone, with all their Pods.
          advice: Find out why those Pods in calico-system do not stop.
        loss: *loss
      - names: [tigera.io/operator-cleanup]
        removedBy: *operator
        waitsForOthers: true
        loss: the accounts and roles of Calico keep the finalizer tigera.io/cni-protector, which nothing then removes
  - kinds: [ServiceAccount, '*.rbac.authorization.k8s.io']
    finalizers:
      - names: [tigera.io/cni-protector]
        removedBy: *operator
        waitsForOthers: true
        ifSilent:
          means: The operator keeps the network plugin's rights until the Installation has been deleted and Calico's other Pods have stopped.
          advice: Find out what holds the Installation. If it is gone already, remove the finalizer.
        loss: the network plugin loses its rights, so Pods that still use Calico cannot start or stop
