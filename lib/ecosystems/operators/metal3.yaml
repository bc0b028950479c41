# Metal3's Bare Metal Operator, checked in internal/controller/metal3.io of metal3-io/baremetal-operator (August 2026).
version: 1
rules:
  - kinds: [BareMetalHost.metal3.io]
    paused:
      - { annotation: baremetalhost.metal3.io/paused, exists: true }
    finalizers:
      - names: [baremetalhost.metal3.io]
        removedBy: &operator { name: the Bare Metal Operator }
        takesMinutes: 15
        ifSilent:
          means: >-
            A host is cleaned and powered off before it goes, which needs Ironic, the host's BMC and a boot of the cleaning image. A
            detached host whose deleteAction is delay waits until it is attached again.
          advice: >-
            Look at status.provisioning.state, and check that Ironic reaches the BMC. To skip the cleaning, set
            spec.automatedCleaningMode to disabled, which leaves the data on the disks. If the host has the annotation
            baremetalhost.metal3.io/detached, take the delay out of it.
        loss: the host keeps running with its data, and stays registered in Ironic
        certainty: likely
  - kinds: [Secret]
    finalizers:
      - names: [baremetalhost.metal3.io/secret]
        removedBy: *operator
        waitsForOthers: true
        takesMinutes: 15
        ifSilent:
          means: The operator releases a host's Secret only as the last step of deleting that BareMetalHost.
          advice: Find the BareMetalHost that names this Secret, and see what holds it. If no host names it any more, remove the finalizer.
        loss: a host that still uses it can no longer be cleaned or powered off
        certainty: likely
