import { troubleIn } from '@/lib/cluster/dump/pod-logs';
import type { FindingCode } from '@/lib/diagnose/finding';
import type { KubeObject } from '@/lib/model/kube-object';
import { pluralOf } from '@/lib/model/plural';
import { dumpSource } from '@/lib/source/dump-source';
import { ago, core, deleted, held, namespace, object, ownedBy, saying, withMeta } from '../objects';

/** The parts of a cluster that a bug report leaves out, and that a real dump has. */

export interface Report {
  /** The public report that it is modelled on, and what went wrong there. */
  source: string;
  objects: () => KubeObject[];
  /** What a bundle has of each workload's log, by `namespace/name`. */
  logs?: Record<string, string[]>;
  /** Teardown does not find this cause, and must then blame nothing else. Its first remedy still has to work. */
  isMissed?: true;
  /** What it says instead of `finalizer-pending`, where a message misleads. */
  missedAs?: FindingCode;
  /** Of the first finding, as `Kind/name`. */
  cause: RegExp;
  /** In its summary or message. */
  says: RegExp;
  /** In the title, consequence or commands of its first remedy. */
  remedy: RegExp;
}

const RBAC = 'rbac.authorization.k8s.io/v1';
export const HOUR = 3600;

export function going(apiVersion: string, kind: string, path: string, finalizer: string, rest?: object) {
  return deleted(held(object(apiVersion, kind, path, rest), finalizer), 2 * HOUR);
}

export function addedBy(manager: string, base: KubeObject) {
  const finalizers = Object.fromEntries((base.metadata.finalizers ?? []).map((one) => [`v:"${one}"`, {}]));
  const fieldsV1 = { 'f:metadata': { 'f:finalizers': finalizers } };
  return withMeta(base, { managedFields: [{ manager, operation: 'Update', fieldsV1 }] });
}

export function goingNamespace(name: string, contentFailure?: string) {
  const base = saying(deleted(namespace(name), 2 * HOUR), 'NamespaceDeletionDiscoveryFailure', 'False');
  const [status, reason] = contentFailure ? ['True', 'ContentDeletionFailed'] : ['False', 'ContentDeleted'];
  return saying(base, 'NamespaceDeletionContentFailure', status, reason, contentFailure);
}

export function definition(apiVersion: string, kind: string, spec: object = {}) {
  const [group] = apiVersion.split('/');
  const names = { kind, plural: pluralOf(kind) };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${names.plural}.${group}`, {
    spec: { group, names, scope: 'Namespaced', ...spec },
  });
}

export function pod(path: string, status: object = { phase: 'Running' }, spec: object = {}) {
  return core('Pod', path, { spec: { nodeName: 'node-a', containers: [{ name: 'main' }], ...spec }, status });
}

/** A Deployment with its Pod, Service, account, rights and Lease. `waiting` is why its container does not run. */
export function operator(path: string, rights: Record<string, string[]>, waiting?: object): KubeObject[] {
  const [home, name] = path.split('/') as [string, string];
  const labels = { 'app.kubernetes.io/name': name };
  const template = {
    metadata: { labels },
    spec: { serviceAccountName: name, containers: [{ name: 'manager' }] },
  };
  const workload = object('apps/v1', 'Deployment', path, {
    spec: { replicas: 1, template },
    status: { observedGeneration: 1, readyReplicas: waiting ? undefined : 1 },
  });
  const replicas = ownedBy(workload, object('apps/v1', 'ReplicaSet', `${path}-6d5f7c9b8`));
  const status = {
    phase: 'Running',
    conditions: [{ type: 'Ready', status: waiting ? 'False' : 'True' }],
    containerStatuses: [{ name: 'manager', state: { running: {} }, ...waiting }],
  };
  const rules = Object.entries(rights).map(([group, resources]) => ({
    apiGroups: [group],
    resources,
    verbs: ['*'],
  }));
  return [
    withMeta(workload, { labels }),
    replicas,
    ownedBy(replicas, withMeta(pod(`${path}-6d5f7c9b8-x2k4p`, status, template.spec), { labels })),
    core('Service', path, { spec: { selector: labels } }),
    core('ServiceAccount', path),
    object(RBAC, 'ClusterRole', name, { rules }),
    object(RBAC, 'ClusterRoleBinding', name, {
      roleRef: { kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace: home }],
    }),
    object('coordination.k8s.io/v1', 'Lease', `${path}-leader`, {
      spec: { holderIdentity: `${name}-6d5f7c9b8-x2k4p_1`, renewTime: ago(waiting ? HOUR : 2) },
    }),
  ];
}

export function webhook(
  name: string,
  service: string,
  group: string,
  resources: string[],
  rest: object = {},
) {
  const [home, serviceName] = service.split('/');
  return object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', name, {
    webhooks: [
      {
        name,
        failurePolicy: 'Fail',
        clientConfig: { service: { namespace: home, name: serviceName } },
        rules: [{ operations: ['CREATE', 'UPDATE'], apiGroups: [group], resources }],
        ...rest,
      },
    ],
  });
}

export function aggregatedApi(name: string, service: string) {
  const [home, serviceName] = service.split('/');
  const spec = { service: { namespace: home, name: serviceName } };
  return saying(object('apiregistration.k8s.io/v1', 'APIService', name, { spec }), 'Available', 'True');
}

export const node = (name: string, ready = 'True') => saying(core('Node', name), 'Ready', ready);

/** Healthy, with a policy engine that sees every update and a backup tool that may update anything. */
const BACKGROUND = [
  node('node-a'),
  ...['default', 'kube-system'].map((name) => core('ConfigMap', `${name}/kube-root-ca.crt`)),
  core('Secret', 'kube-system/bootstrap-token'),
  core('Secret', 'gatekeeper-system/gatekeeper-webhook-server-cert'),
  ...operator('kube-system/coredns', {}),
  ...operator('kube-system/metrics-server', {}),
  aggregatedApi('v1beta1.metrics.k8s.io', 'kube-system/metrics-server'),
  ...operator('backup/k10-executor', { '*': ['*'] }),
  ...operator('gatekeeper-system/gatekeeper-controller-manager', { 'constraints.gatekeeper.sh': ['*'] }),
  webhook('validation.gatekeeper.sh', 'gatekeeper-system/gatekeeper-controller-manager', '*', ['*'], {
    failurePolicy: 'Ignore',
  }),
];

/** With the background, and the Namespaces and CRDs that the objects imply. The namespace `removed` stays absent. */
export function wholeCluster(objects: KubeObject[]): KubeObject[] {
  const all = [...BACKGROUND, ...objects];
  const implied = all.flatMap(({ apiVersion, kind, metadata }) => [
    ...(metadata.namespace && metadata.namespace !== 'removed' ? [namespace(metadata.namespace)] : []),
    ...(/\..*\//.test(apiVersion) && !/\.k8s\.io\//.test(apiVersion)
      ? [definition(apiVersion, kind, metadata.namespace ? {} : { scope: 'Cluster' })]
      : []),
  ]);
  return [...new Map([...implied, ...all].map((one) => [one.metadata.uid, one])).values()];
}

/** What controller-runtime logs about an object, a minute ago. `subject` is `Kind namespace/name`. */
export function logged(subject: string, msg: string, error?: string): string {
  const [controllerKind, path] = subject.split(' ') as [string, string];
  const [name, namespace] = path.split('/').reverse();
  const fields = {
    controllerKind,
    [controllerKind]: { name, namespace },
    namespace,
    name,
    reconcileID: 'f1ed',
    error,
  };
  return [ago(60), error ? 'ERROR' : 'INFO', msg, JSON.stringify(fields)].join('\t');
}

export const reconcilerError = (subject: string, error: string) => logged(subject, 'Reconciler error', error);

export const klog = (level: string, text: string) =>
  `${level}0504 11:59:00.000000       1 controller.go:1] ${text}`;

/** The whole cluster as a support bundle has it. */
export function bundleOf({ objects, logs = {} }: Pick<Report, 'objects' | 'logs'>) {
  const podLogs = Object.entries(logs).map(([workload, lines]) => ({
    path: `${workload}-6d5f7c9b8-x2k4p/manager.log`,
    entries: troubleIn(lines.join('\n')),
  }));
  return dumpSource(wholeCluster(objects()), 'bundle', undefined, undefined, podLogs);
}

/** With a condition that is false, by default since the deletion. */
export function unready(
  base: KubeObject,
  reason: string,
  message: string,
  secondsAgo = HOUR,
  type = 'Ready',
) {
  const { conditions = [], ...status } = (base.status ?? {}) as { conditions?: object[] };
  const condition = { type, status: 'False', reason, message, lastTransitionTime: ago(secondsAgo) };
  return { ...base, status: { ...status, conditions: [...conditions, condition] } };
}

export const knativeServing = () => [
  ...operator('knative-serving/controller', { 'serving.knative.dev': ['*'] }),
  ...operator('knative-serving/webhook', {}),
  webhook('webhook.serving.knative.dev', 'knative-serving/webhook', 'serving.knative.dev', [
    'routes',
    'services',
  ]),
];
