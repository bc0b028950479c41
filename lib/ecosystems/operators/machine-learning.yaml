# KubeRay (ray-operator/controllers) and KServe (pkg/controller/v1beta1/inferenceservice), checked in 2026.
version: 1
rules:
  - kinds: [RayCluster.ray.io]
    finalizers:
      - names: [ray.io/gcs-ft-redis-cleanup-finalizer]
        removedBy: &kuberay { name: KubeRay, workload: kuberay-operator }
        takesMinutes: 5
        ifSilent:
          means: Once the head Pod is gone, KubeRay runs a Job that deletes the cluster's data from Redis, and waits for it to succeed.
          advice: Look at that Job, and check that Redis still runs. Otherwise delete the cluster's keys from Redis by hand, and remove the finalizer.
        loss: the cluster's data stays in Redis
  - kinds: [RayJob.ray.io]
    finalizers:
      - names: [ray.io/rayjob-finalizer]
        removedBy: *kuberay
        loss: the job is not stopped, and runs on if its cluster does
  - kinds: [InferenceService.serving.kserve.io]
    finalizers:
      - names: [inferenceservice.finalizers]
        removedBy: { name: KServe, workload: kserve-controller-manager }
        loss: its TrainedModels are left behind
