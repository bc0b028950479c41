import type { Graph } from '@/lib/graph/graph';
import { isBuiltIn } from '@/lib/model/kind';
import { typeKey } from '@/lib/model/ref';
import { annotationOf, type Resource } from '@/lib/model/resource';

/** What Kubernetes itself runs on. People install add-ons in kube-system too, so being there is not enough. */

export const FLOW_CONTROL_UPDATE = 'apf.kubernetes.io/autoupdate-spec';

const RBAC = 'rbac.authorization.k8s.io';
const SYSTEM_NAMESPACES = ['kube-system', 'kube-public', 'kube-node-lease'];

/** The API server refuses to delete these, whoever asks. */
const UNDELETABLE: Partial<Record<string, string[]>> = {
  Namespace: ['default', 'kube-system', 'kube-public'],
  'PriorityClass.scheduling.k8s.io': ['system-cluster-critical', 'system-node-critical'],
};

/** Names, or values of the label `k8s-app`, in a system namespace. */
const COMPONENTS = new Set([
  // The control plane, and how nodes and people are let in.
  ...['apiserver', 'controller-manager', 'scheduler'].map((name) => `kube-${name}`),
  'cloud-controller-manager',
  'extension-apiserver-authentication',
  'kube-apiserver-legacy-service-account-token-tracking',
  'konnectivity-agent',
  'cluster-info',
  'kubeadm-config',
  'kubelet-config',
  'aws-auth',
  // DNS, Services and the Pod network.
  'coredns',
  'kube-dns',
  'node-local-dns',
  'kube-proxy',
  'kube-proxy-config',
  'aws-node',
  'azure-cns',
  'calico-node',
  'canal',
  'cilium',
  'cilium-config',
  'kindnet',
  'kube-flannel-ds',
]);

/** The labels with which the API server, and the installers of managed clusters, mark their own. */
const OWN_LABELS = [
  'apiserver.kubernetes.io/identity',
  'addonmanager.kubernetes.io/mode',
  'eks.amazonaws.com/component',
];

/** A bare `system:` proves nothing: metrics-server and other add-ons use it too. */
const CONTROL_PLANE_ROLE =
  /^(kubeadm:|eks:|system:(controller:|(coredns|kube-(dns|scheduler|controller-manager))$))/;

type Mark = (resource: Resource, graph: Graph) => boolean;

/** What an object is, in words that follow "is", by the mark that shows it. */
const MARKS: [what: string, mark: Mark][] = [
  ['one of the roles and bindings that Kubernetes runs on', isDefaultRbac],
  ['the account of a built-in controller', isControllerAccount],
  [
    'an API that the API server itself serves',
    (one) => one.kind === 'APIService' && hasLabel(one, 'kube-aggregator.kubernetes.io/automanaged'),
  ],
  [
    "part of the API server's own flow control",
    (one) => annotationOf(one, FLOW_CONTROL_UPDATE) !== undefined,
  ],
  [
    'how Pods reach the API server',
    ({ kind, ref }) =>
      ['Service', 'Endpoints', 'EndpointSlice'].includes(kind) &&
      ref.namespace === 'default' &&
      ref.name === 'kubernetes',
  ],
  [
    'how the API server keeps track of the addresses of Services',
    ({ kind, ref, metadata }) =>
      (kind === 'ServiceCIDR' && ref.name === 'kubernetes') ||
      metadata.labels?.['ipaddress.kubernetes.io/managed-by'] === 'ipallocator.k8s.io',
  ],
  [
    'how nodes show that they are alive',
    ({ kind, ref }) =>
      (kind === 'Namespace' && ref.name === 'kube-node-lease') ||
      (kind === 'Lease' && ref.namespace === 'kube-node-lease'),
  ],
  [
    'a node of the control plane',
    (one) => one.kind === 'Node' && hasLabel(one, 'node-role.kubernetes.io/control-plane'),
  ],
  ['part of Kubernetes itself, or of its network', isComponent],
];

export function isUndeletable({ ref }: Resource): boolean {
  return UNDELETABLE[typeKey(ref)]?.includes(ref.name) ?? false;
}

/** What the object is to Kubernetes, if Kubernetes runs on it. */
export function systemPartOf(graph: Graph, resource: Resource): string | undefined {
  const { namespace = 'default' } = resource.ref;
  // Manifests get copied with their labels, so a mark counts only where Kubernetes keeps its own.
  if (namespace !== 'default' && !SYSTEM_NAMESPACES.includes(namespace)) return undefined;
  return isBuiltIn(resource.ref) ? MARKS.find(([, mark]) => mark(resource, graph))?.[0] : undefined;
}

function hasLabel({ metadata }: Resource, key: string): boolean {
  return metadata.labels?.[key] !== undefined;
}

function isDefaultRbac(resource: Resource): boolean {
  const { apiVersion, name, namespace } = resource.ref;
  if (!apiVersion.startsWith(`${RBAC}/`) || namespace === 'default') return false;
  return hasLabel(resource, 'kubernetes.io/bootstrapping') || CONTROL_PLANE_ROLE.test(name);
}

/** The controller manager gives each controller an account, which has no mark but the name of its binding. */
function isControllerAccount({ kind, ref: { name, namespace } }: Resource, graph: Graph): boolean {
  if (kind !== 'ServiceAccount' || namespace !== 'kube-system') return false;
  const binding = { apiVersion: `${RBAC}/v1`, name: `system:controller:${name}` };
  return [
    { ...binding, kind: 'ClusterRoleBinding' },
    { ...binding, kind: 'RoleBinding', namespace },
  ].some((ref) => graph.find(ref));
}

function isComponent(resource: Resource): boolean {
  const { ref, metadata } = resource;
  if (!SYSTEM_NAMESPACES.includes(ref.namespace ?? '')) return false;
  const { 'k8s-app': app = '', tier } = metadata.labels ?? {};
  return (
    COMPONENTS.has(ref.name) ||
    COMPONENTS.has(app) ||
    tier === 'control-plane' ||
    OWN_LABELS.some((key) => hasLabel(resource, key))
  );
}
