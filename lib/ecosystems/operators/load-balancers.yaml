version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [service.k8s.aws/resources, ingress.k8s.aws/resources, group.ingress.k8s.aws/*]
        removedBy:
          name: the AWS Load Balancer Controller
          workload: aws-load-balancer-controller
        loss: the load balancer, its target groups and its security groups are left behind
        certainty: likely
      - names: [elbv2.k8s.aws/resources]
        removedBy:
          name: the AWS Load Balancer Controller
          workload: aws-load-balancer-controller
        loss: targets and security group rules are left behind
        destroysNothing: true
        certainty: likely
      - names: [networking.gke.io/neg-finalizer]
        removedBy:
          name: GKE's ingress controller
        # Checked in pkg/neg/manager.go of kubernetes/ingress-gce, which collects them every two minutes.
        takesMinutes: 5
        ifSilent:
          means: >-
            GKE keeps it while a Service still asks for the network endpoint group, or while Google Cloud refuses to delete the group,
            as it does when a backend service uses it.
          advice: >-
            Take the group out of every backend service, and delete its Service or the Ingress or Gateway that uses that. If the group
            is gone from every zone, remove the finalizer.
        loss: network endpoint groups are left behind
        certainty: likely
      - names: [gateway.k8s.aws/alb, gateway.k8s.aws/nlb]
        removedBy:
          name: the AWS Load Balancer Controller
          workload: aws-load-balancer-controller
        loss: the load balancer, its target groups and its security groups are left behind
        certainty: likely
      - names: [gateway.k8s.aws/gatewayclass, gateway.k8s.aws/*configurations]
        removedBy:
          name: the AWS Load Balancer Controller
          workload: aws-load-balancer-controller
        waitsForOthers: true
        loss: the Gateways and routes that use it lose their settings
        destroysNothing: true
        certainty: likely
      - names:
          [networking.gke.io/ingress-finalizer*, gke.networking.io/l4-*, gateway.finalizer.networking.gke.io]
        removedBy:
          name: GKE's load balancer controller
        loss: the load balancer and its firewall rules are left behind
        certainty: likely
  - kinds: [Service]
    external:
      type: load balancer
      when:
        - { field: spec.type, equals: [LoadBalancer] }
        - { finalizer: service.kubernetes.io/load-balancer-cleanup }
        - { finalizer: service.k8s.aws/resources }
        - { finalizer: gke.networking.io/l4-* }
      id: [{ field: 'status.loadBalancer.ingress[].hostname' }, { field: 'status.loadBalancer.ingress[].ip' }]
      protection:
        - annotation: service.beta.kubernetes.io/aws-load-balancer-attributes
          hasItem: deletion_protection.enabled=true
  # Other Ingresses show the address of their controller's own Service, which outlives them.
  - kinds: [Ingress.networking.k8s.io]
    external:
      type: load balancer
      when:
        - { finalizer: ingress.k8s.aws/resources }
        - { finalizer: group.ingress.k8s.aws/* }
        - { finalizer: networking.gke.io/ingress-finalizer* }
      id: [{ field: 'status.loadBalancer.ingress[].hostname' }, { field: 'status.loadBalancer.ingress[].ip' }]
      protection:
        - annotation: alb.ingress.kubernetes.io/load-balancer-attributes
          hasItem: deletion_protection.enabled=true
  - kinds: [Gateway.gateway.networking.k8s.io]
    external:
      type: load balancer
      when:
        - { finalizer: gateway.k8s.aws/* }
        - { finalizer: gateway.finalizer.networking.gke.io }
        - { field: 'status.addresses[].type' }
