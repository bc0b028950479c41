# Tekton's operator (pkg/reconciler) and Results (pkg/watcher), checked in August 2026.
version: 1
rules:
  - kinds: ['*.operator.tekton.dev']
    finalizers:
      - names: ['*.operator.tekton.dev']
        removedBy: { name: the Tekton operator }
        loss: the parts of Tekton that it installed can be left behind, webhooks included
        certainty: likely
  - kinds: [PipelineRun.tekton.dev, TaskRun.tekton.dev, CustomRun.tekton.dev]
    finalizers:
      - names: [results.tekton.dev/*]
        removedBy: { name: the Tekton Results watcher }
        # The default of its store deadline.
        takesMinutes: 10
        ifSilent:
          means: The Results watcher keeps a finished run until it is stored, so it is likely gone or cannot reach the Results API.
          advice: Check the watcher, the Results API and its database. If Results was turned off, remove the finalizer.
        loss: the run may be missing from the stored history
        certainty: likely
