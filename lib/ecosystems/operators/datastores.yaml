# Altinity's ClickHouse operator 0.25 (pkg/controller/chi), cass-operator (pkg/reconciliation) and Opstree's redis-operator (internal/k8sutils).
version: 1
rules:
  - kinds: [ClickHouseInstallation.clickhouse.altinity.com]
    finalizers:
      - names: [finalizer.clickhouseinstallation.altinity.com]
        removedBy:
          name: the ClickHouse operator
          workload: clickhouse-operator
          labels: { app: clickhouse-operator, app.kubernetes.io/name: altinity-clickhouse-operator }
        takesMinutes: 5
        loss: its hosts are not taken down in order, and their volume claims can be left behind
        certainty: likely
  - kinds: [CassandraDatacenter.cassandra.datastax.com]
    finalizers:
      - names: [finalizer.cassandra.datastax.com]
        removedBy: { name: cass-operator }
        takesMinutes: 10
        ifSilent:
          means: >-
            The operator waits while the datacenter scales down. With the annotation cassandra.datastax.com/decommission-on-delete, it
            first decommissions the nodes, which needs them to answer and another datacenter to exist.
          advice: Get the Cassandra Pods ready. If the whole cluster is to go, take that annotation away.
        loss: its volume claims are left behind, and its nodes are not decommissioned
        certainty: likely
  - kinds: ['*.redis.redis.opstreelabs.in']
    finalizers:
      - names: [redisFinalizer, redisClusterFinalizer, redisReplicationFinalizer]
        removedBy: { name: the Redis operator }
        loss: its volume claims are left behind
        certainty: likely
