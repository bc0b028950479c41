import type { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import { present } from '../neighbours';
import { scopeOf } from '../scope';

/** A cascade takes everything at once. These are the objects, inside it or not, that need some of that. */
export function atRiskFrom(graph: Graph, top: Resource): Resource[] {
  const edges = [...scopeOf(graph, [top])].flatMap((member) => {
    const { uid } = member.ref;
    const ids = [uid, ...graph.edgesFrom(uid, 'writes').map(({ to }) => to.id)];
    return [
      ...ids.flatMap((id) => graph.edgesTo(id, 'reads', 'refers-to', 'configured-by', 'runs-under')),
      ...(member === top ? [] : graph.edgesTo(uid, 'protects')),
    ];
  });
  return present(
    graph,
    edges.map(({ from }) => from),
  );
}

export function cascadesSafely(graph: Graph, top: Resource): boolean {
  return atRiskFrom(graph, top).length === 0;
}
