version: 1
rules:
  - kinds: [VolumeSnapshotContent.snapshot.storage.k8s.io]
    holdsData: true
    external:
      id: [{ field: status.snapshotHandle }, { field: spec.source.snapshotHandle }]
      finalizer: snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection
      keep:
        - { field: spec.deletionPolicy, equals: [Retain] }
