import type { KeptFields } from './allowlist';
import { isBuiltIn, type Kind } from './kind';
import { FINALIZER } from './marks';
import { groupOf, typeKey } from './ref';

export const ROLES = [
  'claim',
  'composite',
  'managed',
  'usage',
  'config',
  'config-usage',
  'package',
  'revision',
  'xrd',
  'crd',
  'namespace',
  'plain',
] as const;

/** The part that an object plays in deletion. */
export type Role = (typeof ROLES)[number];

const ROLE_BY_TYPE = new Map<string, Role>([
  ['Namespace', 'namespace'],
  ['CustomResourceDefinition.apiextensions.k8s.io', 'crd'],
  ['CompositeResourceDefinition.apiextensions.crossplane.io', 'xrd'],
  ['Usage.apiextensions.crossplane.io', 'usage'],
  ['Usage.protection.crossplane.io', 'usage'],
  ['ClusterUsage.protection.crossplane.io', 'usage'],
]);

/** The role that all objects of a kind have, where its name or categories tell. */
export function roleOfKind(type: Pick<Kind, 'apiVersion' | 'kind'> & Partial<Kind>): Role | undefined {
  const known = ROLE_BY_TYPE.get(typeKey(type));
  if (known) return known;
  if (isBuiltIn(type)) return 'plain';
  if (groupOf(type) === 'pkg.crossplane.io') {
    if (/^(Provider|Configuration|Function)$/.test(type.kind)) return 'package';
    return type.kind.endsWith('Revision') ? 'revision' : 'plain';
  }
  if (/^(Cluster)?ProviderConfigUsage$/.test(type.kind)) return 'config-usage';
  if (/^(Cluster)?ProviderConfig$/.test(type.kind)) return 'config';
  // This one is in the category `managed`, but has no external resource.
  if (type.kind === 'ObservedObjectCollection') return 'plain';
  return (['claim', 'composite', 'managed'] as const).find((role) => type.categories?.includes(role));
}

/** For objects whose kind is not described, as in a dump with no CRDs. */
export function roleByShape({ metadata, spec }: KeptFields): Role {
  const finalizers = metadata.finalizers ?? [];
  if (finalizers.includes(FINALIZER.claim)) return 'claim';
  if (finalizers.includes(FINALIZER.composite)) return 'composite';
  if (finalizers.includes(FINALIZER.managed)) return 'managed';
  if (spec?.compositeDeletePolicy) return 'claim';
  if (spec?.providerConfigRef ?? spec?.forProvider ?? spec?.managementPolicies) return 'managed';
  // Of a `forProvider` with no references, this may be all that is kept.
  if (spec?.deletionProtection) return 'managed';
  return spec?.crossplane?.resourceRefs ? 'composite' : 'plain';
}
