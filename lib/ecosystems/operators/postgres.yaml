# CloudNativePG (internal/management/controller) and Crunchy's PGO (internal/controller/postgrescluster), checked in August 2026.
version: 1
rules:
  - kinds: ['*.postgresql.cnpg.io']
    finalizers:
      - names:
          [cnpg.io/deleteDatabase, cnpg.io/deletePublication, cnpg.io/deleteSubscription, cnpg.io/deleteRole]
        removedBy: { name: CloudNativePG }
        ifSilent:
          means: >-
            It is the primary Pod of its Cluster that removes it, and not the operator. That Cluster is likely hibernated, without a
            primary or gone, or PostgreSQL refuses the drop.
          advice: >-
            Get the Cluster's primary running, and read that Pod's log. Open sessions stop a database from being dropped. If the Cluster
            is gone, remove the finalizer.
        loss: what it stands for stays in PostgreSQL, even if its reclaim policy is delete
        certainty: likely
  - kinds: [Database.postgresql.cnpg.io]
    holdsData: true
    external:
      type: PostgreSQL database
      when: [{ field: spec.databaseReclaimPolicy, equals: [delete] }]
      finalizer: cnpg.io/deleteDatabase
  - kinds: [PostgresCluster.postgres-operator.crunchydata.com]
    finalizers:
      - names: [postgres-operator.crunchydata.com/finalizer]
        removedBy: { name: the Postgres operator }
        takesMinutes: 5
        ifSilent:
          means: The operator stops the replicas and then the primary, and waits until every instance Pod is gone.
          advice: Find out why the cluster's remaining Pods do not stop.
        loss: the instances stop in no order, and Patroni's objects can be left behind
        certainty: likely
