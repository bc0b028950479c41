import { sharesDomain } from '@/lib/graph/controllers/traces';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { unmatchedOf } from '@/lib/graph/unmatched';
import { isBuiltIn } from '@/lib/model/kind';
import { groupOf, typeKey, type Ref, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { namespaceNamed } from './absence';
import { PHRASES } from './phrases';

/** What cleanup commonly needs, for a dump that has no object of the kind. */
const USUAL_TYPES: TypeRef[] = ['Secret', 'ConfigMap', 'ServiceAccount'].map((kind) => ({
  apiVersion: 'v1',
  kind,
}));

/** The object that a match of `PHRASES.notFound` names, if that is a Kubernetes object and not one of the cloud's. */
export function namedIn(match: RegExpExecArray, reporter: Resource, graph: Graph): Ref | undefined {
  const [, word = '', group = '', name = ''] = match;
  const type = typeNamed(word, group, reporter, graph);
  if (!type) return undefined;
  // The agent on a node registers these, so there is nothing to restore.
  if (/^(csi)?nodes?$/i.test(word) && groupOf(type).endsWith('k8s.io')) return undefined;
  const home = reporter.ref.namespace ?? PHRASES.secretsNamespace.exec(match.input)?.[1];
  const isNamespaced = graph.catalog.kindOf(type)?.namespaced ?? !type.kind.startsWith('Cluster');
  const [namespace, bareName = name] = name.includes('/') ? name.split('/') : [home, name];
  const { apiVersion, kind } = type;
  // A vault has paths of the same form.
  const isPath = namespace !== home && !/["']/.test(match[0]);
  if (isPath && !graph.find(namespaceNamed(namespace ?? ''))) return undefined;
  const ref = { apiVersion, kind, name: bareName, ...(isNamespaced && namespace ? { namespace } : {}) };
  return (name === bareName ? sharedInstead(ref, reporter, graph) : undefined) ?? ref;
}

/** A message leaves out the namespace. Another product's object that no field names is one for the whole cluster. */
function sharedInstead(ref: Ref, reporter: Resource, graph: Graph): Ref | undefined {
  if (reporter.role !== 'plain' || isBuiltIn(ref) || sharesDomain(groupOf(reporter), groupOf(ref)))
    return undefined;
  const referred = [
    ...unmatchedOf(graph, reporter).flatMap((one) => ('ref' in one ? one.ref : [])),
    ...graph.edgesFrom(reporter.ref.uid, 'refers-to').map(({ to }) => to.ref),
  ];
  if (referred.some(({ name }) => name === ref.name)) return undefined;
  const [only, another] = graph.all(by.type(typeKey(ref)));
  return only?.ref.name === ref.name && !another ? only.ref : undefined;
}

function typeNamed(word: string, group: string, reporter: Resource, graph: Graph): TypeRef | undefined {
  const isIt = (type: TypeRef): boolean =>
    groupOf(type) === group &&
    [type.kind, `${type.kind}s`].some((name) => name.toLowerCase() === word.toLowerCase());
  const usual = [...USUAL_TYPES, ...graph.ecosystems.kinds.filter(({ role }) => !role)].find(isIt);
  if (usual || !group) return usual ?? siblingKind(word, reporter, graph);
  const served = graph.catalog.entries().find(({ kind }) => isIt(kind))?.kind;
  // A message gives no version, and any version names the same object.
  const version = reporter.apiVersion.split('/').at(-1) ?? 'v1';
  const kind = word
    .replace(/^providerconfigs?$/, 'ProviderConfig')
    .replace(/^clusterproviderconfigs?$/, 'ClusterProviderConfig');
  return served ?? { apiVersion: `${group}/${version}`, kind };
}

/** An operator names its own kinds without their group. For a cloud's resource, the same words mean the cloud's. */
function siblingKind(word: string, reporter: Resource, graph: Graph): TypeRef | undefined {
  if (reporter.role !== 'plain' || reporter.traits.external || word === reporter.kind) return undefined;
  return graph.catalog.kindsCalled(word).find((type) => sharesDomain(groupOf(reporter), groupOf(type)));
}
