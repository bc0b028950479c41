import type { KindLike, ObjectKnowledge } from '@/lib/model/ecosystems';
import type { KeptFields } from '@/lib/model/kept-fields';
import { groupOf, type TypeRef } from '@/lib/model/ref';
import type { Role } from '@/lib/model/role';
import { specOf } from './fields';
import { FINALIZER } from './marks';

const PACKAGES = ['Provider', 'Configuration', 'Function'];

export const USAGE_TYPES: readonly TypeRef[] = [
  { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'Usage' },
  { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' },
  { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'ClusterUsage' },
];

/** provider-kubernetes has an Object for each scope. */
export const OBJECT_TYPES: readonly TypeRef[] = ['kubernetes', 'kubernetes.m'].map((group) => ({
  apiVersion: `${group}.crossplane.io/v1alpha1`,
  kind: 'Object',
}));

export const KINDS: ObjectKnowledge['kinds'] = [
  { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositeResourceDefinition', role: 'xrd' },
  ...USAGE_TYPES.map((type) => ({ ...type, role: 'usage' as const })),
  ...PACKAGES.flatMap((kind) => [
    { apiVersion: 'pkg.crossplane.io/v1', kind, role: 'package' as const },
    { apiVersion: 'pkg.crossplane.io/v1', kind: `${kind}Revision`, role: 'revision' as const },
  ]),
  ...OBJECT_TYPES,
];

export function roleOfKind(type: KindLike): Role | undefined {
  if (groupOf(type) === 'pkg.crossplane.io') return 'plain';
  if (/^(Cluster)?ProviderConfigUsage$/.test(type.kind)) return 'config-usage';
  if (/^(Cluster)?ProviderConfig$/.test(type.kind)) return 'config';
  // This one is in the category `managed`, but has no external resource.
  if (type.kind === 'ObservedObjectCollection') return 'plain';
  return (['claim', 'composite', 'managed'] as const).find((role) => type.categories?.includes(role));
}

export function roleByShape(object: KeptFields): Role | undefined {
  const finalizers = object.metadata.finalizers ?? [];
  if (finalizers.includes(FINALIZER.claim)) return 'claim';
  if (finalizers.includes(FINALIZER.composite)) return 'composite';
  if (finalizers.includes(FINALIZER.managed)) return 'managed';
  const spec = specOf(object);
  if (spec.compositeDeletePolicy) return 'claim';
  // In an older snapshot, the deletion protection may be all that is left of a `forProvider`.
  if (spec.providerConfigRef ?? spec.forProvider ?? spec.managementPolicies ?? spec.deletionProtection)
    return 'managed';
  return spec.crossplane?.resourceRefs ? 'composite' : undefined;
}
