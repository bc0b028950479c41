# cert-manager, checked in pkg/controller/acmechallenges (August 2026).
version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [acme.cert-manager.io/finalizer, finalizer.acme.cert-manager.io]
        removedBy: { name: cert-manager, workload: cert-manager }
        loss: the DNS record and the solver objects are left behind
        destroysNothing: true
        certainty: likely
