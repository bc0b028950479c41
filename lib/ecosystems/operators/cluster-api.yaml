version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [cluster.cluster.x-k8s.io]
        removedBy:
          name: Cluster API
          workload: capi-controller-manager
          labels:
            cluster.x-k8s.io/provider: cluster-api
          mayBeHidden: true
        loss: the cluster's parts go in no order, and can be stranded
        certainty: likely
      - names: [machine.cluster.x-k8s.io, machinepool.cluster.x-k8s.io]
        removedBy:
          name: Cluster API
          workload: capi-controller-manager
          labels:
            cluster.x-k8s.io/provider: cluster-api
          mayBeHidden: true
        loss: nodes are not drained, and machines can be left running
        certainty: likely
      - names: [kubeadm.controlplane.cluster.x-k8s.io]
        removedBy:
          name: the kubeadm control plane provider
          workload: capi-kubeadm-control-plane-controller-manager
          labels:
            cluster.x-k8s.io/provider: control-plane-kubeadm
          mayBeHidden: true
        loss: the control plane goes out of order
        certainty: likely
      - names: [awscluster.infrastructure.cluster.x-k8s.io]
        removedBy:
          name: Cluster API Provider AWS
          workload: capa-controller-manager
          labels:
            cluster.x-k8s.io/provider: infrastructure-aws
          mayBeHidden: true
        loss: the VPC, NAT gateways and load balancer are left behind
        certainty: likely
