import { createHash } from 'node:crypto';
import type { ClusterIdentity } from '@/lib/cluster/cluster';
import type { Coverage } from '@/lib/cluster/dump/coverage';
import { definedKinds, kindsOf } from '@/lib/cluster/dump/kinds';
import type { PodLog } from '@/lib/cluster/dump/pod-logs';
import { timeShown } from '@/lib/cluster/dump/time-shown';
import { SHIPPED } from '@/lib/ecosystems';
import { fieldTargetsIn } from '@/lib/ecosystems/references/schema';
import { upsertServed } from '@/lib/graph/aliases';
import { Catalog } from '@/lib/graph/catalog';
import { Graph } from '@/lib/graph/graph';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { nameKey, typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { addLogged } from './controller-logs';
import { frozenSource } from './frozen-source';
import type { Source } from './source';

/** A read-only source over saved objects. Its clock stands at the time that they show. */
export function dumpSource(
  objects: KubeObject[],
  name: string,
  ecosystems = SHIPPED,
  coverage?: Coverage,
  logs: readonly PodLog[] = [],
): Source {
  const graph = new Graph(ecosystems, new Catalog(false));
  const typesPresent = new Set(objects.map(typeKey));
  for (const kind of kindsOf(objects)) {
    const namespaces = coverage?.namespacesOf(kind);
    if (!typesPresent.has(typeKey(kind))) graph.catalog.set(kind, 'unread', 'the dump has none');
    else if (namespaces?.length === 0) graph.catalog.set(kind, 'unread', 'the dump has only some');
    // kubectl saves a kind at a time, so objects of a kind make it likely that no others were there.
    else graph.catalog.put({ kind, state: 'read', namespaces });
  }
  for (const ref of coverage?.notFound ?? []) graph.catalog.notFound.add(nameKey(ref));
  for (const crd of objects.filter((object) => ecosystems.roleOfKind(object) === 'crd')) {
    for (const kind of definedKinds(crd))
      if (typesPresent.has(typeKey(kind))) graph.catalog.setFieldTargets(kind, fieldTargetsIn(crd));
  }
  for (const object of objects)
    upsertServed(graph, ecosystems.toResource(object, graph.catalog.kindOf(object)));
  for (const resource of [...graph.resources()]) linkOwnersByName(resource, graph);
  addLogged(graph, logs);

  return frozenSource(identify(objects, name), graph, timeShown(objects));
}

/** Where UIDs were left out, the name is all that says who the owner is. */
function linkOwnersByName(resource: Resource, graph: Graph): void {
  const { metadata, ref } = resource;
  if (!metadata.ownerReferences) return;
  const ownerReferences = metadata.ownerReferences.map((owner) => {
    const named = { ...owner, namespace: ref.namespace };
    const namesake = graph.find(named);
    const isByName = !owner.uid || (namesake !== undefined && namesake.metadata.uid === undefined);
    return isByName ? { ...owner, uid: namesake?.ref.uid ?? nameKey(named) } : owner;
  });
  graph.upsert({ ...resource, metadata: { ...metadata, ownerReferences } });
}

const ID_PREFIX = 'dump-';

export function isOfDump({ id }: ClusterIdentity): boolean {
  return id.startsWith(ID_PREFIX);
}

function identify(objects: KubeObject[], name: string): ClusterIdentity {
  const hash = createHash('sha256');
  for (const object of objects) hash.update(JSON.stringify([refOf(object), object.metadata.resourceVersion]));
  const [namespace = 'default', ...others] = new Set(
    objects.flatMap(({ metadata }) => metadata.namespace || []),
  );
  return {
    id: ID_PREFIX + hash.digest('hex').slice(0, 16),
    name,
    server: '',
    user: '',
    defaultNamespace: others.length === 0 ? namespace : 'default',
  };
}
