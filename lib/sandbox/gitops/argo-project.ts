import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf } from '@/lib/model/ref';

interface KindPattern {
  group?: string;
  kind?: string;
  name?: string;
}

interface ProjectSpec {
  destinations?: { namespace?: string }[];
  clusterResourceWhitelist?: KindPattern[];
  clusterResourceBlacklist?: KindPattern[];
  namespaceResourceWhitelist?: KindPattern[];
  namespaceResourceBlacklist?: KindPattern[];
}

/** Whether an AppProject lets its Applications touch an object. Every destination is taken to be this cluster. */
export function projectPermits(project: KubeObject, object: KubeObject): boolean {
  const spec = (project.spec ?? {}) as ProjectSpec;
  if (!spec.destinations) return true;
  const { name, namespace } = object.metadata;
  const lists = (patterns?: KindPattern[]): boolean =>
    (patterns ?? []).some(
      (one) => fits(one.group, groupOf(object)) && fits(one.kind, object.kind) && fits(one.name || '*', name),
    );
  if (!namespace) return lists(spec.clusterResourceWhitelist) && !lists(spec.clusterResourceBlacklist);
  if (!lists(spec.namespaceResourceWhitelist ?? [{ group: '*', kind: '*' }])) return false;
  const verdicts = spec.destinations.map(({ namespace: glob = '' }) =>
    glob.startsWith('!')
      ? fits(glob.slice(1), namespace)
        ? 'denied'
        : 'allowed'
      : fits(glob, namespace) && 'allowed',
  );
  return (
    verdicts.includes('allowed') && !verdicts.includes('denied') && !lists(spec.namespaceResourceBlacklist)
  );
}

function fits(glob = '', text: string): boolean {
  return new RegExp(`^${glob.replaceAll('.', '\\.').replaceAll('*', '.*').replaceAll('?', '.')}$`).test(text);
}
