version: 1
rules:
  - kinds: [VolumeSnapshotContent.snapshot.storage.k8s.io]
    holdsData: true
    external:
      id: [{ field: status.snapshotHandle }, { field: spec.source.snapshotHandle }]
      finalizer: snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection
      keep:
        - { field: spec.deletionPolicy, equals: [Retain] }
  # Checked in pkg/common-controller of kubernetes-csi/external-snapshotter (August 2026).
  - kinds: [VolumeSnapshot.snapshot.storage.k8s.io]
    messages:
      - contains: is not allowed as it belongs to group snapshot
        means: It is part of a group snapshot, and goes only with the whole group.
        advice: Delete the VolumeGroupSnapshot that the message names, which deletes all of its snapshots.
        mayPass: true
