# Chaos Mesh, checked in controllers/common/finalizers (2026).
version: 1
rules:
  - kinds: ['*.chaos-mesh.org']
    finalizers:
      - names: [chaos-mesh/records]
        removedBy: { name: Chaos Mesh, workload: chaos-controller-manager }
        ifSilent:
          means: An experiment stays until its fault has been undone on every target in its status.
          advice: >-
            Check the targets that are still injected, and the chaos-daemon on their nodes. If they are gone, the annotation
            chaos-mesh.chaos-mesh.org/cleanFinalizer=forced has the controller let go.
        loss: the fault stays active on any target that still runs
