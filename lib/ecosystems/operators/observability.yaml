# The operators of Grafana, VictoriaMetrics, OpenTelemetry, Prometheus and Datadog, checked in their controllers' finalizer code (2026).
version: 1
rules:
  - kinds: ['*.grafana.integreatly.org']
    finalizers:
      - names: [operator.grafana.com/finalizer]
        removedBy: { name: the Grafana operator }
        ifSilent:
          means: The operator deletes it from every ready Grafana that its instanceSelector matches, and only logs a failure to do so.
          advice: >-
            Check that each of those answers and accepts the operator's credentials. Delete a Grafana object whose server is gone, and the
            operator lets go.
        loss: what it stands for stays in Grafana
        certainty: likely
  - kinds: ['*.operator.victoriametrics.com']
    finalizers:
      - names: [apps.victoriametrics.com/finalizer]
        removedBy: { name: the VictoriaMetrics operator }
        loss: its cluster roles are left behind, and the objects made for it can keep the same finalizer
        certainty: likely
  - kinds: [OpenTelemetryCollector.opentelemetry.io]
    finalizers:
      - names: [opentelemetrycollector.opentelemetry.io/finalizer]
        removedBy: { name: the OpenTelemetry operator }
        loss: the cluster roles and bindings that were made for it are left behind
        certainty: likely
  - kinds: ['*.monitoring.coreos.com']
    finalizers:
      - names: [monitoring.coreos.com/status-cleanup]
        removedBy: { name: the Prometheus operator }
        loss: the objects that configured it still list it in their status
        certainty: likely
  - kinds: [DatadogMonitor.datadoghq.com]
    finalizers:
      - names: [finalizer.monitor.datadoghq.com]
        removedBy: &datadog { name: the Datadog operator }
        ifSilent:
          means: The operator first deletes the monitor from Datadog, and only logs a failure to do so.
          advice: Check the operator's API and application keys. Otherwise delete the monitor in Datadog, and remove the finalizer.
        loss: the monitor stays in Datadog, and can still alert
        certainty: likely
  - kinds: [DatadogAgent.datadoghq.com]
    finalizers:
      - names: [finalizer.agent.datadoghq.com]
        removedBy: *datadog
        loss: what the operator set up for the agent's profiles is left behind
        certainty: likely
