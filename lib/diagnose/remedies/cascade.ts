import type { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import { scopeOf } from '../scope';

/** A cascade takes everything at once. That does no harm only if nothing needs any of it. */
export function cascadesSafely(graph: Graph, top: Resource): boolean {
  const isNeeded = (id: string): boolean =>
    graph.edgesTo(id, 'reads', 'refers-to', 'configured-by', 'runs-under').length > 0;
  return [...scopeOf(graph, [top])].every(
    (member) =>
      !isNeeded(member.ref.uid) &&
      !graph.edgesFrom(member.ref.uid, 'writes').some(({ to }) => isNeeded(to.id)) &&
      (member === top || graph.edgesTo(member.ref.uid, 'protects').length === 0),
  );
}
