# Knative's serving (pkg/reconciler), net-istio and operator, checked in August 2026.
version: 1
rules:
  - kinds: [Route.serving.knative.dev]
    finalizers:
      - names: [routes.serving.knative.dev]
        removedBy: &serving { name: Knative Serving's controller }
        loss: its Revisions and Configurations stay marked as routed
        certainty: likely
  - kinds: [DomainMapping.serving.knative.dev]
    finalizers:
      - names: [domainmappings.serving.knative.dev]
        removedBy: *serving
        loss: the ClusterDomainClaim that was made for it is left behind
        certainty: likely
  - kinds: [Ingress.networking.internal.knative.dev]
    finalizers:
      - names: [ingresses.networking.internal.knative.dev]
        removedBy: { name: the Knative networking controller of its ingress class }
        ifSilent:
          means: Only the networking layer of its ingress class removes it, such as net-istio. That layer was likely uninstalled or replaced.
          advice: Compare the class in its annotations with the layers that are installed. If that layer is gone, remove the finalizer.
        loss: its servers and certificates stay in the gateway's configuration
        certainty: likely
  - kinds: ['*.operator.knative.dev']
    finalizers:
      - names: [knativeservings.operator.knative.dev, knativeeventings.operator.knative.dev]
        removedBy: { name: the Knative operator }
        loss: the cluster roles and webhooks that it installed are left behind
        certainty: likely
