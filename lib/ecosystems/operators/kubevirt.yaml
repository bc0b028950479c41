# KubeVirt (pkg/virt-controller, pkg/virt-operator and pkg/storage/snapshot) and its CDI (pkg/controller), checked in August 2026.
version: 1
rules:
  - kinds: [VirtualMachineInstance.kubevirt.io]
    finalizers:
      - names: [kubevirt.io/foregroundDeleteVirtualMachine, foregroundDeleteVirtualMachine]
        # It takes both virt-controller and the node's virt-handler, so no workload is named.
        removedBy: { name: KubeVirt }
        takesMinutes: 5
        ifSilent:
          means: KubeVirt keeps an instance until its phase is Succeeded or Failed, and all of its virt-launcher Pods are gone.
          advice: >-
            Look for its Pods, and at the virt-handler on its node, which reports that the guest has stopped. If no Pod is left and
            the guest is off, remove the finalizer.
        loss: the guest may still run and write to its disks, while another is started on them
        certainty: likely
  - kinds: [VirtualMachine.kubevirt.io, VirtualMachineInstance.kubevirt.io]
    finalizers:
      - names: [kubevirt.io/virtualMachineControllerFinalize]
        removedBy: &controller
          name: KubeVirt's virt-controller
          workload: virt-controller
          labels: { kubevirt.io: virt-controller }
        waitsForOthers: true
        takesMinutes: 5
        loss: the VirtualMachine and its instance can go before the guest has stopped
      - names: [snapshot.kubevirt.io/snapshot-source-protection]
        removedBy: *controller
        waitsForOthers: true
        ifSilent:
          means: KubeVirt locks a virtual machine while a snapshot of it is taken.
          advice: Let the VirtualMachineSnapshot in its status.snapshotInProgress finish, or delete it. If that is gone, remove the finalizer.
        loss: a snapshot that is under way breaks
  - kinds: [KubeVirt.kubevirt.io]
    finalizers:
      - names: [kubevirt.io/foregroundDeleteKubeVirt, foregroundDeleteKubeVirt]
        removedBy: &operator
          name: KubeVirt's virt-operator
          workload: virt-operator
          labels: { kubevirt.io: virt-operator }
        waitsForOthers: true
        takesMinutes: 5
        loss: KubeVirt's CRDs, webhooks and aggregated APIs are left behind, and can hold up other deletions
  - kinds: [CustomResourceDefinition.apiextensions.k8s.io]
    finalizers:
      - names: [kubevirt.io/virtOperatorFinalizer]
        removedBy: *operator
        waitsForOthers: true
        loss: the CRD can go while objects of KubeVirt's other kinds still need it
  - kinds: [CDI.cdi.kubevirt.io]
    finalizers:
      - names: [operator.cdi.kubevirt.io]
        removedBy: { name: the CDI operator, workload: cdi-operator }
        loss: parts of CDI can be left behind
        certainty: likely
  - kinds: [PersistentVolumeClaim, DataVolume.cdi.kubevirt.io]
    finalizers:
      - names:
          - cdi.kubevirt.io/cloneSource
          - cdi.kubevirt.io/clonePopulator
          - cdi.kubevirt.io/dataVolumeFinalizer
          - cdi.kubevirt.io/importImageStream
        removedBy: { name: CDI's controller, workload: cdi-deployment }
        loss: the Pods and temporary objects of its clone or import are left behind, perhaps in another namespace
        certainty: likely
