import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { memoize } from '@/lib/graph/memoize';
import type { Unmatched } from '@/lib/graph/unmatched';
import { isBuiltIn } from '@/lib/model/kind';
import { groupOf, typeKey, type TypeRef } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { classesFor, matchName } from './by-name';
import { isSameFamily } from './candidates';
import { fieldAt, mayMeanKind, namesKind, stemOf } from './field-names';
import { topOf } from './fields';
import type { Literal, NamedReference } from './mentions';
import { valueOf } from './values';

export function unmatchedOf(from: Resource, graph: Graph): Unmatched[] {
  const { named = [], literals = [], savedUnmatched = [] } = topOf(from).transient ?? {};
  return [
    ...savedUnmatched,
    ...named.flatMap((reference) => unmatchedReference(from, reference, graph) ?? []),
    ...literals.flatMap((literal) => unmatchedValue(from, literal, graph) ?? []),
    ...(isTerminating(from) ? unmatchedLabels(from, graph) : []),
  ];
}

/** A reference that matches no object, and that only one kind fits. */
function unmatchedReference(from: Resource, reference: NamedReference, graph: Graph): Unmatched | undefined {
  if (reference.isGuess && from.role !== 'plain') return undefined;
  if (matchName(from, reference, graph).length > 0) return undefined;
  const { name, kind, group, namespace = from.ref.namespace } = reference;
  const [type, another] = typesFor(from, reference, graph);
  if (!type && kind && group) return { ref: { apiVersion: `${group}/v1`, kind, name, namespace } };
  if (!type || another) return undefined;
  const isNamespaced = graph.catalog.kindOf(type)?.namespaced;
  return { ref: { apiVersion: type.apiVersion, kind: type.kind, name, ...(isNamespaced && { namespace }) } };
}

function typesFor(from: Resource, { path, kind, group }: NamedReference, graph: Graph): readonly TypeRef[] {
  const { catalog } = graph;
  if (kind) return catalog.kindsCalled(kind).filter((type) => group === undefined || groupOf(type) === group);
  if (/lassName$/.test(path)) return classesFor(from, fieldAt(path), graph);
  const stem = stemOf(path);
  const family = kindsInFamilyOf(graph, from.apiVersion);
  const named = family.filter((type) => namesKind(stem, type.kind));
  if (named.length > 0 || from.role !== 'plain') return named;
  // An operator leaves its own prefix out: the `clusterRef` of a KafkaTopic means a KafkaCluster.
  return family.filter(
    (type) => groupOf(type) === groupOf(from) && type.kind !== from.kind && mayMeanKind(stem, type.kind),
  );
}

const kindsInFamilyOf = memoize(({ catalog }, apiVersion) =>
  catalog
    .entries()
    .map((entry) => entry.kind)
    .filter((type) => isSameFamily({ apiVersion, kind: '' }, type)),
);

/** Every namespace has an account called `default`, and an account serves only its own. */
const homeOf = (kind: string, { ref }: Resource): string =>
  kind === 'ServiceAccount' ? `${ref.namespace}/` : '';

const hashedNames = memoize(
  (graph, type) =>
    new Set(
      graph.all(by.type(type)).map((one) => `${homeOf(one.kind, one)}${valueOf('name', one.ref.name)?.hash}`),
    ),
);

/** A value in a field that is named for a kind, as `backupName` is, and that no object of the kind has as its name. */
function unmatchedValue(
  from: Resource,
  { path, hash, isUnique }: Literal,
  graph: Graph,
): Unmatched | undefined {
  const type = isUnique ? undefined : typeNamedBy(path, from, graph);
  if (!type || type.kind === from.kind) return undefined;
  if (hashedNames(graph, typeKey(type)).has(`${homeOf(type.kind, from)}${hash}`)) return undefined;
  // An operator may know the object by another name, which is then in its spec.
  if (graph.edgesFrom(from.ref.uid, 'refers-to').some(({ to }) => to.ref.kind === type.kind))
    return undefined;
  return { field: `spec.${path}`, type: { apiVersion: type.apiVersion, kind: type.kind } };
}

/** A label such as `project-id` or `acme.io/cluster-name`, whose value no object of that kind is known by. */
function unmatchedLabels(from: Resource, graph: Graph): Unmatched[] {
  return Object.entries(from.metadata.labels ?? {}).flatMap(([key, value]) => {
    const [, word] = /(?:^|\/)([a-z]+)-(?:id|name)$/.exec(key) ?? [];
    const type = word && value && !isBuiltIn(from.ref) ? typeNamedBy(word, from, graph) : undefined;
    if (!type || type.kind === from.kind) return [];
    const isMeant = ({ ref, metadata }: Resource): boolean =>
      [ref.name, ref.uid, metadata.labels?.[key]].includes(value);
    if (graph.all(by.type(typeKey(type))).some(isMeant)) return [];
    return { field: `the label ${key}`, type: { apiVersion: type.apiVersion, kind: type.kind } };
  });
}

/** A kind of the object's own API group, or a Secret or an account that gives access. */
function typeNamedBy(path: string, from: Resource, { catalog }: Graph): TypeRef | undefined {
  if (/^\w*(config|credentials?|auth|token|password)Secret(\.?Name)?$/i.test(path))
    return { apiVersion: 'v1', kind: 'Secret' };
  if (path === 'serviceAccountName' && from.ref.namespace && isTerminating(from))
    return { apiVersion: 'v1', kind: 'ServiceAccount' };
  const [, word = ''] = /^([a-z]\w*?)(?:Name|Ref|\.name)?$/.exec(path) ?? [];
  const kind = word.charAt(0).toUpperCase() + word.slice(1);
  return catalog.kindsCalled(kind).find((one) => groupOf(one) === groupOf(from));
}
