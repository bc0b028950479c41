import { groupOf, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf } from './fields';

type Spec = ReturnType<typeof specOf>;

/** Argo CD leaves alone what an Application's project does not permit, even as it deletes that Application. */
export function isPermitted(project: Resource, app: Resource, ref: Ref): boolean {
  const spec = specOf(project);
  // Every working project has destinations. One without them was saved without its rules.
  if (!spec.destinations) return true;
  const isIn = (patterns: Spec['clusterResourceWhitelist'] = []): boolean =>
    patterns.some(
      ({ group = '', kind = '', name }) =>
        matches(group, groupOf(ref)) && matches(kind, ref.kind) && (!name || matches(name, ref.name)),
    );
  if (ref.namespace === undefined)
    return isIn(spec.clusterResourceWhitelist) && !isIn(spec.clusterResourceBlacklist);
  return (
    (!spec.namespaceResourceWhitelist || isIn(spec.namespaceResourceWhitelist)) &&
    !isIn(spec.namespaceResourceBlacklist) &&
    permitsNamespace(spec.destinations, app, ref.namespace)
  );
}

function permitsNamespace(
  destinations: NonNullable<Spec['destinations']>,
  app: Resource,
  namespace: string,
): boolean {
  const cluster = specOf(app).destination?.name ?? 'in-cluster';
  const here = destinations.filter(({ server, name = '' }) => server !== undefined || matches(name, cluster));
  // This cluster may be registered under an address that is not kept.
  const patterns = (here.length > 0 ? here : destinations).map((destination) => destination.namespace ?? '');
  const denied = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  if (denied.some((pattern) => matches(pattern, namespace))) return false;
  return denied.length > 0 || patterns.some((pattern) => matches(pattern, namespace));
}

function matches(glob: string, text: string): boolean {
  const pattern = glob
    .replace(/[^\w*?]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return new RegExp(`^${pattern}$`).test(text);
}
