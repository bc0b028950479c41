# mariadb-operator, checked in pkg/controller/sql (July 2026).
version: 1
rules:
  - kinds: [Database.k8s.mariadb.com, User.k8s.mariadb.com, Grant.k8s.mariadb.com]
    finalizers:
      - names: ['*.k8s.mariadb.com/finalizer']
        removedBy: { name: the MariaDB operator }
        ifSilent:
          means: The operator waits until every replica of its MariaDB is ready and it can sign in, even with the cleanupPolicy Skip.
          advice: Get that MariaDB healthy, and check its root password. If it is to go too, delete it, and the operator lets go.
        loss: the database, user or grant stays in the server
        certainty: likely
