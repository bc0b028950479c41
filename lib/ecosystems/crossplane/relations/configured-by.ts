import type { Edge } from '@/lib/graph/edge';
import { by } from '@/lib/graph/index-keys';
import { endOf, resolve, resolveOwner, type Lookup, type RelationReader } from '@/lib/graph/lookup';
import { pointerToRef } from '@/lib/model/fields';
import { groupOf, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { specOf, topOf } from '../fields';

/** A ProviderConfigUsage is in its config's group, so it is exact. Without one, the group is worked out. */
export const configuredBy: RelationReader = (resource, lookup) => {
  if (resource.role === 'config-usage') return fromConfigUsage(resource, lookup);
  if (resource.role !== 'managed') return [];
  const hasUsage = lookup.all(by.owner(resource.ref.uid)).some(({ role }) => role === 'config-usage');
  return hasUsage ? [] : fromSpec(resource, lookup);
};

function fromConfigUsage(usage: Resource, lookup: Lookup): Edge[] {
  const { name, kind = 'ProviderConfig' } = topOf(usage).providerConfigRef ?? {};
  if (!name) return [];
  const { apiVersion, namespace } = usage.ref;
  const config = resolve({ apiVersion, kind, name, namespace: scopeOf(kind, namespace) }, lookup);
  const owner = usage.metadata.ownerReferences?.[0];
  const named = pointerToRef(topOf(usage).resourceRef, namespace);
  const user = owner ? resolveOwner(usage, owner, lookup) : named && resolve(named, lookup);
  // A usage that has outlived its resource still holds the config.
  return [
    {
      relation: 'configured-by',
      from: user && user.presence !== 'missing' ? user : endOf(usage),
      to: config,
    },
  ];
}

function fromSpec(managed: Resource, lookup: Lookup): Edge[] {
  const { namespace } = managed.ref;
  const defaultKind = namespace ? 'ClusterProviderConfig' : 'ProviderConfig';
  const { name = 'default', kind = defaultKind } = specOf(managed).providerConfigRef ?? {};
  const wanted = { kind, name, namespace: scopeOf(kind, namespace) };
  const candidates = lookup
    .all(by.roleAndName('config', name))
    .map(({ ref }) => ref)
    .filter((ref) => ref.kind === kind && ref.namespace === wanted.namespace);
  const found = nearestToProvider(managed.ref, candidates);
  if (!found && !specOf(managed).providerConfigRef) return [];
  const type = found ?? nearestToProvider(managed.ref, lookup.catalog.kindsCalled(kind));
  if (!type) return [];
  const config = resolve({ apiVersion: type.apiVersion, ...wanted }, lookup);
  return [{ relation: 'configured-by', from: endOf(managed), to: config }];
}

function scopeOf(configKind: string, namespace: string | undefined): string | undefined {
  return configKind.startsWith('Cluster') ? undefined : namespace;
}

/** A config is in its resource's group or one above it: `ec2.aws.upbound.io` uses `aws.upbound.io`. */
function nearestToProvider<Type extends TypeRef>(
  managed: TypeRef,
  configs: readonly Type[],
): Type | undefined {
  return configs
    .filter((config) => `.${groupOf(managed)}`.endsWith(`.${groupOf(config)}`))
    .sort((a, b) => groupOf(b).length - groupOf(a).length)[0];
}
