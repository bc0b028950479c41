# Kopf, the framework of many Python operators, checked in kopf/_core/reactor/observation.py and its page on errors (2026).
version: 1
rules:
  # On a built-in kind, an entry with no workload would set aside the evidence of roles.
  - kinds: ['*.*.*']
    exceptKinds: ['*.k8s.io']
    finalizers:
      - names: [kopf.zalando.org/KopfFinalizerMarker]
        removedBy: { name: the Kopf-based operator of this kind }
        ifSilent:
          means: >-
            Kopf retries a failing delete handler forever. An operator that is given a list or a pattern of namespaces can also stop watching
            one that is being deleted.
          advice: >-
            Read the operator's log. If that says nothing of this object and its namespace is being deleted, clean up by hand and remove the
            finalizer.
        loss: the operator's delete handlers do not run
        certainty: likely
