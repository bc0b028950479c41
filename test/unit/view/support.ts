import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { KubeObject } from '@/lib/model/kube-object';
import { buildView } from '@/lib/view/build-view';
import type { View, ViewNode, ViewQuery } from '@/lib/view/view';
import { inMemory } from '../../support/memory';

/** The graph of a platform that has settled on the in-memory cluster. */
export async function settled(objects: KubeObject[]) {
  const world = await inMemory(objects);
  const { graph } = await world.startProcess();
  return { ...world, graph, view: (query: ViewQuery = {}) => buildView(graph, query, world.clock.now()) };
}

/** A built-in object whose UID is its name. */
export function object(kind: string, name: string, owner?: KubeObject, content = {}): KubeObject {
  const ownerReferences = owner && [
    {
      apiVersion: 'v1',
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.name,
      controller: true,
    },
  ];
  return { apiVersion: 'v1', kind, metadata: { name, uid: name, ownerReferences }, ...content };
}

export function graphOf(objects: KubeObject[], graph = new Graph(SHIPPED)): Graph {
  for (const one of objects) graph.upsert(SHIPPED.toResource(one));
  return graph;
}

export function times<Item>(amount: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: amount }, (_, index) => make(index));
}

const nameOf = ({ kind, name }: ViewNode) => `${kind}/${name}`;

export function cardsOf({ nodes }: View): string[] {
  return nodes.map(nameOf);
}

export function card(view: View, name: string): ViewNode | undefined {
  return view.nodes.find((node) => nameOf(node) === name);
}

/** Each edge as `Kind/name relation Kind/name`. It throws if an edge has an end that is not in the view. */
export function arrowsOf({ nodes, edges }: View): string[] {
  const end = (id: string) => nameOf(nodes.find((node) => node.id === id)!);
  return edges.map(
    ({ from, relation, to, inferred }) => `${end(from)} ${relation}${inferred ? '?' : ''} ${end(to)}`,
  );
}
