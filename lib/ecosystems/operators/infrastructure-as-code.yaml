# tofu-controller (controllers/), the HCP Terraform operator (internal/controller) and Pulumi's operator (stack_controller.go), checked in 2026.
version: 1
rules:
  - kinds: [Terraform.infra.contrib.fluxcd.io]
    paused:
      - { field: spec.suspend }
    finalizers:
      - names: [finalizers.tf.contrib.fluxcd.io]
        removedBy: &tofu { name: the Tofu controller }
        takesMinutes: 15
        loss: nothing is destroyed, so its infrastructure keeps running
        certainty: likely
      - names: [tf.dependency.of.*]
        removedBy: *tofu
        waitsForOthers: true
        loss: it can be destroyed before the Terraform object that depends on it
        certainty: likely
    holdsData: true
    external:
      type: Terraform configuration
      when: [{ field: spec.destroyResourcesOnDeletion }]
      finalizer: finalizers.tf.contrib.fluxcd.io
    messages:
      - contains: Source is not ready, artifact not found
        means: The controller needs the source of the configuration even to delete it, and that source has no artifact.
        advice: Get the object in its spec.sourceRef ready. Otherwise destroy the infrastructure by hand, and remove the finalizer.
        mayPass: true
  - kinds:
      - AgentPool.app.terraform.io
      - Module.app.terraform.io
      - Project.app.terraform.io
      - Workspace.app.terraform.io
    paused:
      - { annotation: app.terraform.io/paused, equals: ['true'] }
  - kinds: [Workspace.app.terraform.io]
    finalizers:
      - names: [workspace.app.terraform.io/finalizer]
        removedBy: &hcp { name: the HCP Terraform operator }
        takesMinutes: 15
        ifSilent:
          means: >-
            With the deletionPolicy soft, the operator waits while the workspace manages any resource. With destroy, it waits for its
            destroy run, and does not repeat one that failed.
          advice: >-
            Look at the workspace's runs in HCP Terraform, and destroy its resources there. With spec.deletionPolicy set to retain, the
            operator lets go and keeps the workspace.
        loss: the workspace stays, with all that it manages
        certainty: likely
    holdsData: true
    external:
      type: Terraform workspace
      when: [{ field: spec.deletionPolicy }]
      id: [{ field: status.workspaceID }]
      finalizer: workspace.app.terraform.io/finalizer
      keep: [{ field: spec.deletionPolicy, equals: [retain] }]
  - kinds: ['*.app.terraform.io']
    finalizers:
      - names: ['*.app.terraform.io/finalizer']
        removedBy: *hcp
        loss: what it stands for stays in HCP Terraform, whatever its deletion policy
        certainty: likely
  - kinds: [Stack.pulumi.com]
    finalizers:
      - names: [finalizer.stack.pulumi.com]
        removedBy: { name: the Pulumi operator }
        takesMinutes: 15
        ifSilent:
          means: With spec.destroyOnFinalize, the operator keeps a Stack until a destroy has succeeded, which needs its workspace Pod and its credentials.
          advice: >-
            Look at the Stack's Workspace and its latest Update. With spec.destroyOnFinalize set to false, the operator lets go and destroys
            nothing.
        loss: nothing is destroyed, so its infrastructure keeps running
        certainty: likely
