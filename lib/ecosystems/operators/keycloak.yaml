# The Keycloak operator of epam/edp-keycloak-operator, checked in internal/controller (August 2026).
version: 1
rules:
  - kinds: ['*.v1.edp.epam.com']
    finalizers:
      - names: [v1.edp.epam.com/finalizer, keycloak.*.operator.finalizer.name]
        removedBy: { name: the Keycloak operator }
        ifSilent:
          means: &needsKeycloak The operator signs in to Keycloak before it deletes anything, through the realm and the Keycloak object that this one belongs to.
          advice: &connect >-
            Check that both exist, and that the Keycloak object says that it is connected. If the server is gone for good, remove the
            finalizer.
        loss: what it stands for stays in Keycloak
        certainty: likely
    messages:
      - { contains: keycloak is not available, means: *needsKeycloak, advice: *connect, mayPass: true }
