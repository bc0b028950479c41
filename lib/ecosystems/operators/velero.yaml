# Velero, checked in pkg/controller/restore_controller.go (May 2026).
version: 1
rules:
  - kinds: [Restore.velero.io]
    finalizers:
      - names: [restores.velero.io/external-resources-finalizer]
        # Its chart names the Deployment after the release, and gives the node agent the same labels.
        removedBy: { name: Velero }
        ifSilent:
          means: Velero first deletes the restore's files from the backup's storage location, and only logs a failure to do so.
          advice: &location >-
            Get that BackupStorageLocation available, with credentials that may delete. If its bucket is gone for good, remove the
            finalizer.
        loss: the restore's log and results stay in the object store, and nothing that was restored is touched
        certainty: likely
    messages:
      - contains: is unavailable, cannot get the backup info
        means: Velero has to delete the restore's files from a BackupStorageLocation that is unavailable.
        advice: *location
        mayPass: true
