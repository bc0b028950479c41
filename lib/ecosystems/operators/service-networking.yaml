# Consul (control-plane/controllers of hashicorp/consul-k8s) and Tailscale (cmd/k8s-operator), checked in 2026.
version: 1
rules:
  - kinds: ['*.consul.hashicorp.com']
    finalizers:
      - names: [finalizers.consul.hashicorp.com]
        removedBy: { name: Consul's controller }
        ifSilent:
          means: The controller has to look the entry up in Consul before it lets go, and only logs a failure to do so.
          advice: Check that the Consul servers run and accept the controller's token. If Consul is gone for good, remove the finalizer.
        loss: the config entry stays in Consul
        certainty: likely
  - kinds: [Service, Ingress.networking.k8s.io, '*.tailscale.com']
    finalizers:
      - names: [tailscale.com/finalizer]
        removedBy: { name: the Tailscale operator }
        loss: its proxy is left in the operator's namespace, and stays on the tailnet
        certainty: likely
