# Argo Events, checked in pkg/reconciler/eventbus/installer (July 2026).
version: 1
rules:
  - kinds: [EventBus.argoproj.io]
    finalizers:
      - names: [eventbus-controller]
        removedBy: { name: the Argo Events controller }
        waitsFor:
          - { kinds: [EventSource.argoproj.io, Sensor.argoproj.io], among: referrers }
        ifSilent:
          means: &inUse >-
            An EventBus stays while an EventSource or a Sensor in its namespace uses it. One that names no bus uses the one called
            default.
          advice: &deleteUsers Delete those EventSources and Sensors, or point their spec.eventBusName to another bus.
        loss: its volume claims are left behind, and what uses the bus stops working
        certainty: likely
    messages:
      - { contains: can not delete an EventBus with, means: *inUse, advice: *deleteUsers, mayPass: true }
  - kinds: [EventSource.argoproj.io, Sensor.argoproj.io]
    references:
      - { field: spec.eventBusName, kind: EventBus.argoproj.io }
