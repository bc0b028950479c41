# Carvel's kapp-controller, checked in pkg/app and pkg/packageinstall (October 2024).
version: 1
rules:
  - kinds: [App.kappctrl.k14s.io, PackageInstall.packaging.carvel.dev]
    finalizers:
      - names:
          - finalizers.kapp-ctrl.k14s.io/delete
          - finalizers.packageinstall.packaging.carvel.dev/delete
          - finalizers.packaging.carvel.dev/delete
        removedBy: { name: kapp-controller, workload: kapp-controller }
        takesMinutes: 5
        loss: all that it deployed is left behind
