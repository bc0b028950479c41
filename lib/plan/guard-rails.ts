import type { Graph } from '@/lib/graph/graph';
import { groupOf, typeKey } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';

export interface Tool {
  title: string;
  /** A workload's name, or its label `app`, `app.kubernetes.io/name` or `app.kubernetes.io/part-of`. */
  names: string[];
  usualNamespace?: string;
  /** The object cannot finish deleting without it. */
  finalizes: (resource: Resource) => boolean;
}

const CROSSPLANE_ROLES: Role[] = ['claim', 'composite', 'usage', 'xrd', 'package', 'revision'];

function ofGroup(pattern: RegExp): Tool['finalizes'] {
  return (resource) => pattern.test(groupOf(resource.ref)) && finalizersOf(resource).length > 0;
}

const TOOLS: Tool[] = [
  {
    title: 'Crossplane',
    names: ['crossplane'],
    usualNamespace: 'crossplane-system',
    finalizes: ({ role }) => CROSSPLANE_ROLES.includes(role),
  },
  {
    title: 'Argo CD',
    names: ['argocd', 'argocd-application-controller'],
    usualNamespace: 'argocd',
    finalizes: ofGroup(/^argoproj\.io$/),
  },
  {
    title: 'Flux',
    names: ['flux', 'kustomize-controller', 'helm-controller', 'source-controller'],
    usualNamespace: 'flux-system',
    finalizes: ofGroup(/\.toolkit\.fluxcd\.io$/),
  },
  { title: 'Teardown', names: ['teardown'], finalizes: () => false },
];

const NAME_LABELS = ['app', 'app.kubernetes.io/name', 'app.kubernetes.io/part-of'];
const WORKLOADS = ['Deployment.apps', 'StatefulSet.apps'];

function toolNamedBy({ metadata }: Resource, ownName?: string): Tool | undefined {
  const names = [ownName, ...NAME_LABELS.map((key) => metadata.labels?.[key])];
  return TOOLS.find((tool) => tool.names.some((name) => names.includes(name)));
}

/** The tool that other teardowns depend on and that this Deployment or StatefulSet runs. */
export function toolOf(workload: Resource): Tool | undefined {
  const { ref, role } = workload;
  return role === 'plain' && WORKLOADS.includes(typeKey(ref)) ? toolNamedBy(workload, ref.name) : undefined;
}

/** The tool that runs in this namespace, with the workload or the Pod that shows it. */
export function toolIn(
  graph: Graph,
  namespace: Resource,
): { title: string; workload?: Resource } | undefined {
  if (namespace.role !== 'namespace') return undefined;
  const content = graph.edgesFrom(namespace.ref.uid, 'contains').flatMap(({ to }) => graph.get(to.id) ?? []);
  const workload =
    content.find(toolOf) ?? content.find((pod) => typeKey(pod.ref) === 'Pod' && toolNamedBy(pod));
  const tool = workload && (toolOf(workload) ?? toolNamedBy(workload));
  if (tool) return { title: tool.title, workload };
  const deployment = { apiVersion: 'apps/v1', kind: 'Deployment', name: '', namespace: namespace.ref.name };
  if (graph.catalog.showsAbsence(deployment)) return undefined;
  return TOOLS.find(({ usualNamespace }) => usualNamespace === namespace.ref.name);
}
