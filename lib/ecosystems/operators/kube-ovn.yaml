# Kube-OVN, checked in pkg/controller (August 2026).
version: 1
rules:
  - kinds: [Vpc.kubeovn.io]
    finalizers:
      - names: &names [kubeovn.io/kube-ovn-controller, kube-ovn-controller]
        removedBy: &controller { name: Kube-OVN's controller, workload: kube-ovn-controller }
        waitsFor:
          - { kinds: [Subnet.kubeovn.io], among: referrers }
        loss: its subnets lose their VPC, and its router can be left in OVN
  - kinds: [Subnet.kubeovn.io]
    references:
      - { field: spec.vpc, kind: Vpc.kubeovn.io }
    finalizers:
      - names: *names
        removedBy: *controller
        # The subnet's own interconnection address has an IP too, and does not hold it.
        waitsForOthers: true
        ifSilent:
          means: A subnet stays while its status counts any address as in use.
          advice: >-
            List the IPs, Vips and external IPs of this subnet. Delete the Pods or virtual machines that have them, and any such object
            whose user is gone.
        loss: whatever still has an address in it loses its network
  - kinds: ['*.kubeovn.io']
    finalizers:
      - names: *names
        removedBy: *controller
        loss: its address or its entries in OVN are not released
        certainty: likely
