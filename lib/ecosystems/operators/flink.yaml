# Apache Flink's operator, checked in SessionReconciler.java and SessionJobReconciler.java (July 2026).
version: 1
rules:
  - kinds: [FlinkDeployment.flink.apache.org]
    finalizers:
      - names: [flinkdeployments.flink.apache.org/finalizer]
        removedBy: &operator { name: the Flink operator }
        # A setting turns the wait for its session jobs off.
        waitsForOthers: true
        loss: its jobs are not cancelled, and its high-availability data is left behind
        certainty: likely
    messages:
      - contains: has non terminated jobs
        means: The session cluster still runs jobs that no FlinkSessionJob stands for.
        advice: Cancel the jobs that the message names, in Flink's web interface or with its REST API.
        mayPass: true
  - kinds: [FlinkSessionJob.flink.apache.org]
    references:
      - { field: spec.deploymentName, kind: FlinkDeployment.flink.apache.org }
    finalizers:
      - names: [flinksessionjobs.flink.apache.org/finalizer]
        removedBy: *operator
        ifSilent:
          means: The operator has to cancel the job, and waits while a session cluster with high availability is not ready.
          advice: Get the JobManager of its FlinkDeployment ready. If that session cluster is to go too, remove the finalizer.
        loss: the job keeps running in the session cluster, or starts again with it
        certainty: likely
