# Longhorn, checked in controller/ of longhorn/longhorn-manager (August 2026).
version: 1
rules:
  - kinds: [Snapshot.longhorn.io]
    finalizers:
      - names: [longhorn.io]
        # Longhorn keeps its own objects in the namespace that it runs in.
        removedBy:
          &manager { name: Longhorn, workload: longhorn-manager, kind: DaemonSet, serves: own-namespace }
        ifSilent:
          means: >-
            Longhorn cannot purge the newest snapshot of a volume, nor any while the volume's engine is stopped or the setting
            disable-snapshot-purge is on.
          advice: Take another snapshot of the volume, and check that the volume can attach and that purging is allowed.
        loss: the snapshot keeps its space in the volume's replicas
        certainty: likely
  - kinds: [BackupVolume.longhorn.io]
    finalizers:
      - names: [longhorn.io]
        removedBy: *manager
        ifSilent:
          means: Longhorn first deletes the backups from the backup target, and only logs a failure to do so.
          advice: Check the address and the credentials of the BackupTarget. Once they work, the backups of this volume are deleted.
        loss: the backups stay in the backup target
        certainty: likely
  - kinds: ['*.longhorn.io']
    finalizers:
      - names: [longhorn.io]
        removedBy: *manager
        loss: replica data is left on the nodes
        certainty: likely
  - kinds: ['*']
    finalizers:
      - names: [longhorn.io]
        removedBy: { name: Longhorn, workload: longhorn-manager, kind: DaemonSet }
        loss: replica data is left on the nodes
        certainty: likely
  - kinds: [Replica.longhorn.io, Engine.longhorn.io]
    references:
      - { field: status.instanceManagerName, kind: InstanceManager.longhorn.io }
