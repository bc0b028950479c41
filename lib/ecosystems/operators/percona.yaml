# Percona's operators for XtraDB Cluster (March 2026) and MongoDB (July 2026), checked in pkg/controller.
version: 1
rules:
  - kinds: [PerconaXtraDBCluster.pxc.percona.com]
    finalizers:
      - names: [percona.com/delete-pxc-pods-in-order]
        removedBy: &xtradb { name: Percona's XtraDB Cluster operator }
        takesMinutes: 10
        ifSilent:
          means: The operator scales the database's StatefulSet down, and waits until only one Pod is left.
          advice: Find out why the other Pods do not stop. If the cluster never came up, remove the finalizer.
        loss: the Pods stop in no order, so the first may not have the latest data at the next start
        certainty: likely
      - names: [percona.com/delete-pxc-pvc, percona.com/delete-proxysql-pvc, percona.com/delete-ssl]
        removedBy: *xtradb
        loss: the volume claims or certificates that it would delete are left behind
        certainty: likely
  - kinds: [PerconaXtraDBClusterBackup.pxc.percona.com]
    finalizers:
      - names: [percona.com/delete-backup]
        removedBy: *xtradb
        ifSilent: &storage
          means: The operator first deletes the backup's files, with the Secret that the backup's status names, and only logs a failure to do so.
          advice: >-
            Check that this Secret still exists, and that it may delete from the bucket. To keep the files, or to delete them by hand,
            remove the finalizer.
        loss: the backup's files stay in the storage
        certainty: likely
  - kinds: [PerconaServerMongoDB.psmdb.percona.com]
    finalizers:
      - names: [percona.com/delete-psmdb-pods-in-order, delete-psmdb-pods-in-order]
        removedBy: &mongodb { name: Percona's MongoDB operator }
        takesMinutes: 10
        ifSilent:
          means: The operator makes the first Pod of each replica set the primary before it stops the others, which needs a working replica set.
          advice: Get the replica sets healthy. If the cluster never came up, or its data is not needed, remove the finalizer.
        loss: the Pods stop in no order, so the first may not have the latest data at the next start
        certainty: likely
      - names: [percona.com/delete-psmdb-pvc, delete-psmdb-pvc, percona.com/delete-pitr-chunks]
        removedBy: *mongodb
        loss: the volume claims or point-in-time backups that it would delete are left behind
        certainty: likely
  - kinds: [PerconaServerMongoDBBackup.psmdb.percona.com]
    finalizers:
      - names: [percona.com/delete-backup, delete-backup]
        removedBy: *mongodb
        ifSilent: *storage
        loss: the backup's files stay in the storage
        certainty: likely
