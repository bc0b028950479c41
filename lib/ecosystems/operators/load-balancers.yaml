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
        certainty: likely
      - names: [networking.gke.io/neg-finalizer]
        removedBy:
          name: GKE's ingress controller
        loss: network endpoint groups are left behind
        certainty: likely
