# External Secrets, checked in pkg/controllers (August 2026).
version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [pushsecret.externalsecrets.io/finalizer]
        removedBy: &controller { name: External Secrets, workload: external-secrets }
        loss: the remote secret is left behind
        certainty: likely
      - names: [externalsecrets.external-secrets.io/externalsecret-cleanup]
        removedBy: *controller
        loss: the Secret that it wrote can be left behind
        destroysNothing: true
        certainty: likely
      - names: [externalsecrets.external-secrets.io/ces-*]
        removedBy: *controller
        loss: the ClusterExternalSecret that it names does not clean up in this namespace, which is emptied anyway
        destroysNothing: true
        certainty: likely
      - names: [secretstore.externalsecrets.io/finalizer]
        removedBy: *controller
        # Only some of the PushSecrets that refer to it count.
        waitsForOthers: true
        ifSilent:
          means: A store stays while a PushSecret whose deletionPolicy is Delete uses it.
          advice: Delete those PushSecrets, which deletes their remote secrets too, or set their spec.deletionPolicy to None.
        loss: the PushSecrets that use it can no longer delete their remote secrets, and get stuck
        destroysNothing: true
      - names: [generatorstate.externalsecrets.io/finalizer]
        removedBy: *controller
        loss: what its generator made, such as a token, is not cleaned up
