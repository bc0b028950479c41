import { qualifiedPlural, type Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf, type Ref, type TypeRef } from '@/lib/model/ref';

const VERBS = ['create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'update', 'watch'];

export type KindTraits = Partial<Pick<Kind, 'plural' | 'shortNames' | 'categories' | 'namespaced'>>;

export function defineKind(apiVersion: string, kind: string, traits: KindTraits = {}): Kind {
  const singular = kind.toLowerCase();
  const { plural = pluralOf(singular), shortNames = [], categories = [], namespaced = false } = traits;
  return { apiVersion, kind, plural, singular, shortNames, categories, namespaced, verbs: VERBS };
}

/** Unlike a guess at a real kind, this leaves a name such as `XServices` as it is. */
function pluralOf(singular: string): string {
  if (singular.endsWith('ss')) return `${singular}es`;
  return singular.endsWith('s') ? singular : `${singular.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

function namespaced(apiVersion: string, kind: string, ...shortNames: string[]): Kind {
  return defineKind(apiVersion, kind, { namespaced: true, shortNames });
}

/** The kinds of Kubernetes itself that the sandbox knows. */
export const BUILT_IN = {
  namespace: defineKind('v1', 'Namespace', { shortNames: ['ns'] }),
  secret: namespaced('v1', 'Secret'),
  configMap: namespaced('v1', 'ConfigMap', 'cm'),
  event: namespaced('v1', 'Event', 'ev'),
  pod: namespaced('v1', 'Pod', 'po'),
  service: namespaced('v1', 'Service', 'svc'),
  serviceAccount: namespaced('v1', 'ServiceAccount', 'sa'),
  volumeClaim: namespaced('v1', 'PersistentVolumeClaim', 'pvc'),
  volume: defineKind('v1', 'PersistentVolume', { shortNames: ['pv'] }),
  deployment: namespaced('apps/v1', 'Deployment', 'deploy'),
  replicaSet: namespaced('apps/v1', 'ReplicaSet', 'rs'),
  crd: defineKind('apiextensions.k8s.io/v1', 'CustomResourceDefinition', { shortNames: ['crd', 'crds'] }),
};

export function isOfKind(object: TypeRef, kind: Kind): boolean {
  return object.kind === kind.kind && groupOf(object) === groupOf(kind);
}

export function refTo({ apiVersion, kind }: Kind, name: string, namespace?: string): Ref {
  return namespace ? { apiVersion, kind, name, namespace } : { apiVersion, kind, name };
}

interface CrdSpec {
  group: string;
  scope: string;
  names: { kind: string; plural: string; shortNames?: string[]; categories?: string[] };
  versions?: { name: string }[];
}

/** A definition that accepts any content. */
export function crdOf(kind: Kind, olderVersions: string[] = []): KubeObject {
  const { plural, singular, shortNames, categories } = kind;
  const group = groupOf(kind);
  const versions = [kind.apiVersion.slice(group.length + 1), ...olderVersions].map((name, index) => ({
    name,
    served: true,
    storage: index === 0,
    subresources: { status: {} },
    schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
  }));
  return {
    apiVersion: BUILT_IN.crd.apiVersion,
    kind: BUILT_IN.crd.kind,
    metadata: { name: qualifiedPlural(kind) },
    spec: {
      group,
      scope: kind.namespaced ? 'Namespaced' : 'Cluster',
      names: { kind: kind.kind, plural, singular, shortNames, categories },
      versions,
    },
  };
}

/** Nothing for a copied definition, which has lost its versions. */
export function kindDefinedBy(crd: KubeObject): Kind | undefined {
  const spec = crd.spec as CrdSpec | undefined;
  const version = spec?.versions?.[0];
  if (!version) return undefined;
  const traits = { ...spec.names, namespaced: spec.scope === 'Namespaced' };
  return defineKind(`${spec.group}/${version.name}`, spec.names.kind, traits);
}

/** Enough of a type to look it up by, which even a copied definition has. */
export function typeDefinedBy(crd: KubeObject): TypeRef | undefined {
  const { group, names } = (crd.spec ?? {}) as Partial<CrdSpec>;
  return group && names ? { apiVersion: `${group}/`, kind: names.kind } : undefined;
}
