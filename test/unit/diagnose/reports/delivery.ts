import { ago, deleted, event, held, object, ownedBy, saying, withMeta } from '../objects';
import {
  addedBy,
  aggregatedApi,
  going,
  goingNamespace,
  HOUR,
  operator,
  pod,
  webhook,
  type Report,
} from './cluster';

const stopped = (path: string, finalizer: string, spec?: object) =>
  deleted(held(pod(path, { phase: 'Failed' }, spec), finalizer), 2 * HOUR);
const flink = operator('flink/flinkoperator', { 'flink.k8s.io': ['flinkapplications'] });

export const DELIVERY: Report[] = [
  {
    source: 'tektoncd/pipeline 8824: the webhook allows no update of a finished run, which itself failed',
    objects: () => [
      ...operator('tekton-chains/tekton-chains-controller', { 'tekton.dev': ['pipelineruns'] }),
      ...operator('tekton-pipelines/tekton-pipelines-webhook', {}),
      webhook(
        'validation.webhook.pipeline.tekton.dev',
        'tekton-pipelines/tekton-pipelines-webhook',
        'tekton.dev',
        ['pipelineruns'],
      ),
      going('tekton.dev/v1', 'PipelineRun', 'ci/build-41', 'chains.tekton.dev/pipelinerun', {
        status: {
          conditions: [
            {
              type: 'Succeeded',
              status: 'False',
              reason: 'Failed',
              message: 'Tasks Completed: 2 (Failed: 1, Cancelled 0), Skipped: 0',
              lastTransitionTime: ago(9 * HOUR),
            },
          ],
        },
      }),
    ],
    cause: /validation.webhook.pipeline/,
    says: /refuses/,
    remedy: /dry run|exempt/,
  },
  {
    source: 'tektoncd/chains 1755: an upgrade renamed the finalizer, and nothing removes the old one',
    objects: () => [
      ...operator('tekton-chains/tekton-chains-controller', { 'tekton.dev': ['taskruns'] }),
      going('tekton.dev/v1', 'TaskRun', 'ci/lint-7', 'chains.tekton.dev'),
      withMeta(held(object('tekton.dev/v1', 'TaskRun', 'ci/lint-9'), 'chains.tekton.dev/taskrun'), {
        creationTimestamp: ago(HOUR),
      }),
    ],
    cause: /TaskRun\/lint-7/,
    says: /chains.tekton.dev\/taskrun/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'argo-cd 4198: the destination cluster was destroyed and deregistered',
    objects: () => [
      ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
      object('argoproj.io/v1alpha1', 'AppProject', 'argocd/default'),
      going('argoproj.io/v1alpha1', 'Application', 'argocd/shop', 'resources-finalizer.argocd.argoproj.io', {
        spec: {
          project: 'default',
          destination: { server: 'https://58be.eks.example.com', namespace: 'shop' },
        },
        status: {
          conditions: [
            {
              type: 'DeletionError',
              message: 'rpc error: code = NotFound desc = cluster "https://58be.eks.example.com" not found',
              lastTransitionTime: ago(HOUR),
            },
          ],
        },
      }),
    ],
    cause: /Application\/shop/,
    says: /gone.*cluster "https/,
    remedy: /nothing is left to delete, then remove the finalizer/,
  },
  {
    source: 'cozystack 1674: an aggregated API is up, and answers the namespace controller with nonsense',
    objects: () => [
      ...operator('cozy-system/cozystack-api', {}),
      aggregatedApi('v1alpha1.apps.cozystack.io', 'cozy-system/cozystack-api'),
      goingNamespace(
        'trial',
        'Failed to delete all resource types, 2 remaining: content is not a list: []unstructured.Unstructured, content is not a list: []unstructured.Unstructured',
      ),
    ],
    cause: /apps.cozystack.io/,
    says: /content is not a list/,
    remedy: /cozystack-api/,
  },
  {
    source: 'kustomize-controller 90: pruning fails on a kind whose CRD was removed',
    objects: () => [
      ...operator('flux-system/kustomize-controller', { '*': ['*'] }),
      saying(
        going('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'flux-system/apps', 'finalizers.fluxcd.io', {
          spec: { prune: true },
        }),
        'Ready',
        'False',
        'PruneFailed',
        'garbage collection failed: no matches for kind "Canary" in version "flagger.app/v1beta1"',
      ),
    ],
    cause: /canaries|Kustomization\/apps/,
    says: /(CRD|CustomResourceDefinition).*gone/,
    remedy: /Restore|suspend/i,
  },
  {
    source: 'kueue 1450: a finished Workload keeps its finalizer after its Pod has gone',
    objects: () => [
      ...operator('kueue-system/kueue-controller-manager', { 'kueue.x-k8s.io': ['workloads'] }),
      pod('jobs/other'),
      ownedBy(
        pod('jobs/crunch'),
        saying(
          going(
            'kueue.x-k8s.io/v1beta1',
            'Workload',
            'jobs/pod-crunch-1f3a',
            'kueue.x-k8s.io/resource-in-use',
          ),
          'Finished',
          'True',
          'JobFinished',
          'Job finished successfully',
        ),
      ),
    ],
    cause: /Pod\/crunch|Workload/,
    says: /Pod\/crunch.*gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'velero 6576: a Restore outlives its Backup',
    objects: () => [
      ...operator('velero/velero', { '*': ['*'] }),
      object('velero.io/v1', 'Backup', 'velero/daily-12'),
      addedBy(
        'velero-server',
        going('velero.io/v1', 'Restore', 'velero/drill', 'restores.velero.io/external-resources-finalizer', {
          spec: { backupName: 'daily-11' },
          status: { phase: 'Completed', errors: 0 },
        }),
      ),
    ],
    cause: /Restore\/drill/,
    says: /Backup .* spec.backupName .* gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'kapp-controller 114: the ServiceAccount of an App was never made',
    objects: () => [
      ...operator('kapp-controller/kapp-controller', { 'kappctrl.k14s.io': ['apps'] }),
      going('kappctrl.k14s.io/v1alpha1', 'App', 'default/simple', 'finalizers.kapp-ctrl.k14s.io/delete', {
        spec: { serviceAccountName: 'deployer' },
        status: {
          conditions: [
            {
              type: 'DeleteFailed',
              status: 'True',
              message: 'Preparing kapp: Getting service account: serviceaccounts "deployer" not found',
            },
          ],
        },
      }),
    ],
    cause: /ServiceAccount\/deployer/,
    says: /gone/,
    remedy: /^Restore ServiceAccount/,
  },
  {
    source: 'actions-runner-controller 4093: the Secret of a runner never existed',
    objects: () => [
      ...operator('arc-systems/arc-gha-rs-controller', { 'actions.github.com': ['ephemeralrunners'] }),
      going(
        'actions.github.com/v1alpha1',
        'EphemeralRunner',
        'runners/amd64-spkd4',
        'ephemeralrunner.actions.github.com/runner-registration-finalizer',
        { spec: { githubConfigSecret: 'github-app', githubConfigUrl: 'https://github.com/acme' } },
      ),
    ],
    cause: /Secret\/github-app|EphemeralRunner/,
    says: /Secret.*gone/,
    remedy: /Restore|remove the finalizer/,
  },
  {
    source: 'argo-workflows 13499: a run that failed has no artifacts, and keeps the finalizer for them',
    objects: () => [
      ...operator('argo/workflow-controller', { 'argoproj.io': ['workflows'] }),
      going('argoproj.io/v1alpha1', 'Workflow', 'argo/artifact-gc', 'workflows.argoproj.io/artifact-gc', {
        status: {
          phase: 'Failed',
          finishedAt: ago(3 * HOUR),
          message: 'Error (exit code 64): failed to start command: fork/exec /bin/sh: exec format error',
        },
      }),
    ],
    cause: /Workflow/,
    says: /had (ended|finished|failed)/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'cozystack 2473: a HelmRelease has lost the kubeconfig of its cluster',
    objects: () => [
      ...operator('flux-system/helm-controller', { '*': ['*'] }),
      saying(
        going('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'tenant/cilium', 'finalizers.fluxcd.io', {
          spec: { kubeConfig: { secretRef: { name: 'admin-kubeconfig' } } },
        }),
        'Ready',
        'False',
        'UninstallFailed',
        'failed to build REST client getter to uninstall release: could not get KubeConfig secret \'tenant/admin-kubeconfig\': Secret "admin-kubeconfig" not found',
      ),
    ],
    cause: /Secret\/admin-kubeconfig/,
    says: /gone/,
    remedy: /^Restore Secret/,
  },
  {
    source: 'actions-runner-controller 3010: a finalizer waits for containers on a node that is gone',
    objects: () => [
      ...operator('arc/actions-runner-controller', { '': ['pods'], 'actions.summerwind.dev': ['runners'] }),
      deleted(
        held(
          pod('runners/runner-x', { phase: 'Running' }, { nodeName: 'node-z' }),
          'actions.summerwind.dev/runner-pod',
        ),
        2 * HOUR,
      ),
    ],
    cause: /node-z/,
    says: /gone/,
    remedy: /^Remove the finalizer/,
  },
  {
    source: 'argo-cd 4369: the project went before its Application',
    objects: () => [
      ...operator('argocd/argocd-application-controller', { '*': ['*'] }),
      object('argoproj.io/v1alpha1', 'AppProject', 'argocd/default'),
      going('argoproj.io/v1alpha1', 'Application', 'argocd/shop', 'resources-finalizer.argocd.argoproj.io', {
        spec: { project: 'team', destination: { server: 'https://kubernetes.default.svc' } },
        status: {
          conditions: [
            { type: 'DeletionError', message: 'appproject.argoproj.io "team" not found' },
            {
              type: 'InvalidSpecError',
              message: 'Application referencing project team which does not exist',
            },
          ],
        },
      }),
    ],
    cause: /AppProject\/team/,
    says: /gone/,
    remedy: /^Restore AppProject/,
  },
  {
    source: 'kueue 249: a flavor is held by a queue that lists it',
    objects: () => [
      ...operator('kueue-system/kueue-controller-manager', {
        'kueue.x-k8s.io': ['resourceflavors', 'clusterqueues'],
      }),
      going('kueue.x-k8s.io/v1beta1', 'ResourceFlavor', 'spot', 'kueue.x-k8s.io/resource-in-use'),
      object('kueue.x-k8s.io/v1beta1', 'ClusterQueue', 'batch', {
        spec: {
          resourceGroups: [{ flavors: [{ name: 'spot', resources: [{ name: 'cpu', nominalQuota: 9 }] }] }],
        },
      }),
    ],
    cause: /ClusterQueue\/batch/,
    says: /held/,
    remedy: /delete clusterqueue/,
  },
  {
    source: 'chaos-mesh 4530: the Pod of an experiment was replaced',
    objects: () => {
      const chaos = going('chaos-mesh.org/v1alpha1', 'HTTPChaos', 'shop/app', 'chaos-mesh/records');
      return [
        ...operator('chaos-mesh/chaos-controller-manager', { 'chaos-mesh.org': ['*'] }),
        chaos,
        event(chaos, 'Failed', 'Failed to apply chaos: PodHttpChaos.chaos-mesh.org "web-6mmbt" not found'),
      ];
    },
    cause: /web-6mmbt/,
    says: /gone/,
    remedy: /nothing is left to delete/,
  },
  {
    source: 'chaos-mesh 1675: a webhook passes on that the container to recover is gone',
    objects: () => {
      const chaos = going('chaos-mesh.org/v1alpha1', 'NetworkChaos', 'shop/delay', 'chaos-mesh/records');
      return [
        ...operator('chaos-mesh/chaos-controller-manager', { 'chaos-mesh.org': ['*'] }),
        webhook('vpodnetworkchaos.kb.io', 'chaos-mesh/chaos-controller-manager', 'chaos-mesh.org', [
          'podnetworkchaos',
        ]),
        chaos,
        event(
          chaos,
          'ChaosRecoverFailed',
          'admission webhook "vpodnetworkchaos.kb.io" denied the request: rpc error: code = Unknown desc = no running task found: task dc086e not found',
        ),
      ];
    },
    cause: /NetworkChaos/,
    says: /gone/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'tofu-controller 1500: a runner Pod waits in the foreground for no dependent',
    objects: () => [stopped('infra/tf-runner', 'foregroundDeletion')],
    cause: /tf-runner/,
    says: /garbage collector|dependents/,
    remedy: /background/i,
  },
  {
    source: 'test-infra 26611: a debug copy of a Pod has a finalizer that is removed only from the original',
    objects: () => [
      ...operator('ci/crier', { '': ['pods'], 'prow.k8s.io': ['prowjobs'] }),
      addedBy('oc', stopped('ci/fc58-debug', 'prow.x-k8s.io/gcsk8sreporter')),
    ],
    logs: { 'ci/crier': [] },
    cause: /fc58-debug/,
    says: /added with .*nothing will remove it/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'actions-runner-controller 1369: the controller waits for a container that never started to stop',
    objects: () => [
      ...operator('arc/actions-runner-controller', { '': ['pods'], 'actions.summerwind.dev': ['runners'] }),
      addedBy('manager', stopped('ci/runner-1', 'actions.summerwind.dev/runner-pod')),
    ],
    logs: { 'arc/actions-runner-controller': [] },
    cause: /runner-1/,
    says: /overlooked/,
    remedy: /remove the finalizer/i,
  },
  {
    source: 'jupyter-k8s 386: a strategy is held in silence while a workspace uses it',
    objects: () => [
      ...operator('jupyter/jupyter-k8s-controller', {
        'workspace.jupyter.org': ['workspaces', 'workspaceaccessstrategies'],
      }),
      going(
        'workspace.jupyter.org/v1alpha1',
        'WorkspaceAccessStrategy',
        'team/web-access',
        'workspace.jupyter.org/accessstrategy-protection',
      ),
      object('workspace.jupyter.org/v1alpha1', 'Workspace', 'team/notebook', {
        spec: { accessStrategy: { name: 'web-access' } },
      }),
    ],
    cause: /Workspace\/notebook/,
    says: /held/,
    remedy: /delete/,
  },
  {
    source: 'opendatahub-operator 3808: the Service of a webhook on DELETE went with the namespace',
    objects: () => [
      webhook('llmisvc.validator', 'odh/llmisvc-webhook', 'serving.kserve.io', [], {
        rules: [{ operations: ['DELETE'], apiGroups: ['serving.kserve.io'], resources: ['*'] }],
      }),
      goingNamespace(
        'odh',
        'Failed to delete all resource types, 1 remaining: Internal error occurred: failed calling webhook "llmisvc.validator": Post "https://llmisvc-webhook.odh.svc:443/validate": service "llmisvc-webhook" not found',
      ),
      object('serving.kserve.io/v1alpha2', 'LLMInferenceServiceConfig', 'odh/default'),
    ],
    cause: /llmisvc.validator/,
    says: /does not answer/,
    remedy: /^Remove this one webhook/,
  },
  {
    source: 'grove 416: after an upgrade one webhook adds an annotation that another forbids',
    objects: () => [
      ...operator('grove/grove-operator', { 'grove.io': ['podcliquesets'] }),
      webhook('pcs.validating.webhooks.grove.io', 'grove/grove-operator', 'grove.io', ['podcliquesets']),
      going('grove.io/v1alpha1', 'PodCliqueSet', 'ml/serve', 'grove.io/podcliqueset.grove.io'),
    ],
    cause: /pcs.validating/,
    says: /refuses/,
    remedy: /dry run|exempt/,
  },
  {
    source: 'flinkk8soperator 13: no savepoint can be taken of a job that has finished',
    objects: () => [
      ...flink,
      going('flink.k8s.io/v1alpha1', 'FlinkApplication', 'jobs/wordcount', 'job.finalizers.flink.k8s.io', {
        status: { phase: 'Deleting', jobStatus: { state: 'FINISHED' } },
      }),
    ],
    isMissed: true,
    cause: /wordcount/,
    says: /savepoint|finished/i,
    remedy: /remove the finalizer/,
  },
  {
    source: 'ray 22505: the operator runs, and acts on the deletion only after a restart',
    objects: () => [
      ...operator('ray/ray-operator', { 'cluster.ray.io': ['rayclusters'] }),
      addedBy(
        'kopf',
        going('cluster.ray.io/v1', 'RayCluster', 'ml/example', 'kopf.zalando.org/KopfFinalizerMarker'),
      ),
    ],
    logs: { 'ray/ray-operator': [] },
    cause: /example/,
    says: /overlooked/,
    remedy: /^Restart/,
  },
  {
    source: 'kuberay 3388: the cleanup Job cannot be made in a terminating namespace',
    objects: () => [
      ...operator('ray/kuberay-operator', { 'ray.io': ['rayclusters'] }),
      goingNamespace('ml'),
      going('ray.io/v1', 'RayCluster', 'ml/ray-cluster', 'ray.io/gcs-ft-redis-cleanup-finalizer'),
    ],
    logs: {
      'ray/kuberay-operator': [
        JSON.stringify({
          level: 'error',
          ts: ago(60),
          logger: 'controllers.RayCluster',
          msg: 'Reconciler error',
          RayCluster: { name: 'ray-cluster', namespace: 'ml' },
          reconcileID: 'ec3f',
          error:
            'jobs.batch "ray-cluster-redis-cleanup" is forbidden: unable to create new content in namespace ml because it is being terminated',
        }),
      ],
    },
    cause: /ray-cluster/,
    says: /already being deleted/,
    remedy: /remove the finalizer/,
  },
  {
    source: 'flinkk8soperator 58: the savepoint needs a job manager that never started',
    objects: () => {
      const application = going(
        'flink.k8s.io/v1alpha1',
        'FlinkApplication',
        'jobs/wordcount',
        'job.finalizers.flink.k8s.io',
      );
      const [manager, ...rest] = operator(
        'jobs/wordcount-jm',
        {},
        { state: { waiting: { reason: 'CrashLoopBackOff' } } },
      );
      return [...flink, application, ownedBy(application, manager!), ...rest];
    },
    cause: /wordcount-jm/,
    says: /has to call/,
    remedy: /log/,
  },
];
