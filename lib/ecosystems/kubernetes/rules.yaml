version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [kubernetes]
        removedBy:
          name: the namespace controller in kube-controller-manager
          runsIn: controller-manager
        waitsForOthers: true
        loss: what is still in the namespace stays in storage, and its cleanup is skipped
        destroysNothing: true
        certainty: likely
      - names: [foregroundDeletion]
        removedBy:
          name: the garbage collector in kube-controller-manager
          runsIn: controller-manager
        waitsForOthers: true
        loss: its dependents go on being deleted unseen, and a Usage by this object is released early
        destroysNothing: true
      - names: [orphan]
        removedBy:
          name: the garbage collector in kube-controller-manager
          runsIn: controller-manager
        ifSilent:
          means: The garbage collector first takes the owner reference off each dependent, and only logs an update that is refused.
          advice: >-
            Remove this owner from the ownerReferences of each dependent by hand, which shows what refuses it. Then remove the finalizer.
        loss: dependents that were meant to survive are deleted
        destroysNothing: true
        certainty: likely
      - names: [customresourcecleanup.apiextensions.k8s.io]
        removedBy:
          name: the API server
          runsIn: api-server
        waitsForOthers: true
        loss: its instances stay in storage, out of reach
        destroysNothing: true
        certainty: likely
      - names: [kubernetes.io/pvc-protection]
        removedBy:
          name: volume claim protection in kube-controller-manager
          runsIn: controller-manager
        waitsForOthers: true
        loss: the volume can be deleted while a Pod has it mounted
        destroysNothing: true
        certainty: likely
      - names: [kubernetes.io/pv-protection]
        removedBy:
          name: volume protection in kube-controller-manager
          runsIn: controller-manager
        loss: its claim loses the volume, and the disk can be left behind
        destroysNothing: true
        certainty: likely
      - names: [kubernetes.io/pv-controller]
        removedBy:
          name: the volume controller in kube-controller-manager
          runsIn: controller-manager
        loss: the disk is left behind
        certainty: likely
      - names: [batch.kubernetes.io/job-tracking]
        removedBy:
          name: the Job controller in kube-controller-manager
          runsIn: controller-manager
        loss: the Job's counts can be wrong, and nothing outside the cluster is lost
        destroysNothing: true
        certainty: likely
      - names: [external-provisioner.volume.kubernetes.io/finalizer]
        removedBy:
          name: the CSI driver's csi-provisioner container
        ifSilent:
          means: >-
            A provisioner reports a delete that fails, so this one has likely deleted the disk and lost the update that removes its
            finalizer, or has skipped a volume that was deleted before its claim. It does not try again.
          advice: >-
            Restart the controller of the CSI driver, which may destroy the disk. If the volume still stays, delete the disk by hand
            unless it is gone or you want to keep it, and remove the finalizer.
        loss: the disk is left behind
        certainty: likely
      - names: [provisioner.storage.kubernetes.io/cloning-protection]
        removedBy:
          name: the CSI driver's csi-provisioner container
        waitsForOthers: true
        loss: a clone that is under way breaks
        destroysNothing: true
        certainty: likely
      - names: [provisioner.storage.kubernetes.io/volumesnapshot-as-source-protection]
        removedBy:
          name: the CSI driver's csi-provisioner container
        waitsForOthers: true
        loss: a restore that is under way breaks
        destroysNothing: true
        certainty: likely
      - names: [external-attacher/*]
        removedBy:
          name: the CSI driver's csi-attacher container
        loss: the disk stays attached to its node
        destroysNothing: true
        certainty: likely
      - names: [snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection]
        removedBy:
          name: the CSI driver's csi-snapshotter container
        loss: the cloud snapshot is left behind
        certainty: likely
      - names:
          [
            snapshot.storage.kubernetes.io/volumesnapshot-bound-protection,
            snapshot.storage.kubernetes.io/*-as-source-protection,
          ]
        removedBy:
          name: the snapshot controller
          workload: snapshot-controller
          mayBeHidden: true
        loss: the snapshot's content is left behind, and a copy under way breaks
        destroysNothing: true
        certainty: likely
      - names: [service.kubernetes.io/load-balancer-cleanup]
        removedBy:
          name: the cloud controller manager's service controller
        ifSilent:
          means: >-
            The service controller records an Event for each try, so it likely does not handle this Service. Either no cloud controller
            manager runs any more, or the Service has passed to another load balancer controller, which does not remove this finalizer.
          advice: >-
            If the cluster has a cloud controller manager, restart it. If not, or if the Service still stays, delete its load balancer
            by hand if there is one, and remove the finalizer.
        loss: the load balancer, its address and its firewall rules are left behind
        certainty: likely
      - names:
          - kubernetes.io/vac-protection
          - networking.k8s.io/service-cidr-finalizer
          - resource.kubernetes.io/delete-protection
        removedBy:
          name: kube-controller-manager
          runsIn: controller-manager
        waitsForOthers: true
        loss: it can go while it is still in use
        destroysNothing: true
        certainty: likely
  - kinds: [ServiceCIDR.networking.k8s.io]
    messages:
      - contains: still IPAddresses referencing
        means: Services still have addresses in this range, and no other ServiceCIDR covers them.
        advice: Find them with kubectl get ipaddresses. Make those Services again in another range, or add a ServiceCIDR that covers them.
  - kinds: [PersistentVolume]
    holdsData: true
  - kinds: [Ingress.networking.k8s.io]
    references:
      - { field: spec.ingressClassName, kind: IngressClass.networking.k8s.io }
