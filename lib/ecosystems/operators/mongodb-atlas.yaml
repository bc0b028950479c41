# The MongoDB Atlas operator, checked in internal/controller (2026).
version: 1
rules:
  - kinds: ['*.atlas.mongodb.com']
    finalizers:
      - names: [mongodbatlas/finalizer]
        removedBy: { name: the Atlas operator }
        loss: what it stands for stays in Atlas
        certainty: likely
    messages:
      - contains: cannot be deleted until dependencies were removed
        means: A project stays while a stream instance, a custom role or a private endpoint in the cluster refers to it.
        advice: Delete the AtlasStreamInstances, AtlasCustomRoles and AtlasPrivateEndpoints of this project first.
        mayPass: true
