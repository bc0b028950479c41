# TopoLVM (internal/controller) and OpenEBS's zfs-localpv and lvm-localpv (pkg/mgmt/volume), checked in 2026.
version: 1
rules:
  - kinds: [LogicalVolume.topolvm.io, LogicalVolume.topolvm.cybozu.com]
    finalizers:
      - names: [topolvm.io/logicalvolume, topolvm.cybozu.com/logicalvolume]
        removedBy: { name: TopoLVM's agent on the volume's node }
        ifSilent: &onItsNode
          means: Only the agent on the volume's own node deletes it, so that agent is likely gone, or fails to destroy the volume.
          advice: >-
            Read the log of the agent on that node, and look there for a mount, snapshot or clone that still uses the volume. If
            the node is gone for good, remove the finalizer.
        loss: the logical volume and its data stay on the node
        certainty: likely
  - kinds: [Node]
    finalizers:
      - names: [topolvm.io/node, topolvm.cybozu.com/node]
        removedBy: { name: TopoLVM's controller }
        loss: the claims and LogicalVolumes of this node are not deleted, so their Pods cannot start elsewhere
        certainty: likely
  - kinds: [ZFSVolume.zfs.openebs.io, LVMVolume.local.openebs.io]
    finalizers:
      - names: [zfs.openebs.io/finalizer, lvm.openebs.io/finalizer]
        removedBy: { name: OpenEBS's agent on the volume's node }
        ifSilent: *onItsNode
        loss: the volume and its data stay on the node
        certainty: likely
