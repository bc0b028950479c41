# HashiCorp's Vault Secrets Operator, checked in controllers/ (June 2026).
version: 1
rules:
  - kinds: ['*.secrets.hashicorp.com']
    finalizers:
      - names: [vaultdynamicsecret.secrets.hashicorp.com/finalizer]
        removedBy: &operator { name: the Vault Secrets Operator }
        loss: its lease in Vault is not revoked, and lasts until it expires
        certainty: likely
      - names: [vaultpkisecrets.secrets.hashicorp.com/finalizer]
        removedBy: *operator
        loss: its certificate is not revoked
        certainty: likely
      - names:
          - vaultauth.secrets.hashicorp.com/finalizer
          - vaultconnection.secrets.hashicorp.com/finalizer
          - vaultstaticsecret.secrets.hashicorp.com/finalizer
        removedBy: *operator
        loss: only the operator's own caches are not cleared
        certainty: likely
