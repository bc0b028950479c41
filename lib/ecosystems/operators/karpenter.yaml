version: 1
rules:
  - kinds: ['*']
    finalizers:
      - names: [karpenter.sh/termination]
        removedBy:
          name: Karpenter
          workload: karpenter
          mayBeHidden: true
        loss: the instance is left running
        certainty: likely
      - names: [karpenter.k8s.aws/termination]
        removedBy:
          name: Karpenter
          workload: karpenter
          mayBeHidden: true
        loss: the instance profile and launch templates are left behind
        certainty: likely
