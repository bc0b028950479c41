version: 1
rules:
  - kinds: [GatewayClass.gateway.networking.k8s.io]
    finalizers:
      - names: [gateway-exists-finalizer.gateway.networking.k8s.io]
        removedBy:
          name: the Gateway controller named in spec.controllerName
        waitsFor:
          - { kinds: [Gateway.gateway.networking.k8s.io], among: referrers }
        loss: its Gateways lose their class
        destroysNothing: true
        certainty: likely
  - kinds: [Gateway.gateway.networking.k8s.io]
    references:
      - { field: spec.gatewayClassName, kind: GatewayClass.gateway.networking.k8s.io }
