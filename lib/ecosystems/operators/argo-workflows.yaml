# Argo Workflows, checked in workflow/controller/artifact_gc.go (August 2026).
version: 1
rules:
  - kinds: [Workflow.argoproj.io]
    finalizers:
      - names: [workflows.argoproj.io/artifact-gc]
        removedBy:
          name: Argo's workflow controller
          workload: workflow-controller
        ifSilent:
          means: Argo keeps a Workflow until a Pod that it starts has deleted every artifact that is to be collected.
          advice: >-
            Check that its artifact-gc Pods can be created and can reach the artifact store. With spec.artifactGC.forceFinalizerRemoval set
            to true, Argo lets go once they have ended, even if they failed. Otherwise delete the artifacts by hand, and remove the finalizer.
        loss: its artifacts stay in the artifact store
