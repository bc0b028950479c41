# NetApp Trident, checked in frontend/crd and core/orchestrator_core.go (2026).
version: 1
rules:
  - kinds: [TridentBackendConfig.trident.netapp.io]
    messages:
      - contains: backend is in a deleting state
        means: Trident keeps a deleted backend until the last of its volumes is gone.
        advice: >-
          Delete the claims and PersistentVolumes on this backend, once you no longer need their data. To keep the backend and
          delete only this object, set spec.deletionPolicy to retain.
        mayPass: true
