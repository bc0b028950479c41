import type { Graph } from '@/lib/graph/graph';
import { present } from '@/lib/graph/neighbours';
import { relationsThat } from '@/lib/graph/relations';
import type { Resource } from '@/lib/model/resource';
import { scopeOf } from '../scope';

/** The needs that nothing keeps, and those that a cascade in the foreground can get past. */
const UNGUARDED = relationsThat(
  (facts) => facts.isNeed && !facts.isUbiquitous && (!facts.enforcedBy || facts.isPrerequisite),
);

/** A cascade takes everything at once. These are the objects, inside it or not, that need some of that. */
export function atRiskFrom(graph: Graph, top: Resource): Resource[] {
  const edges = [...scopeOf(graph, [top])].flatMap((member) => {
    const { uid } = member.ref;
    const ids = [uid, ...graph.edgesFrom(uid, 'writes').map(({ to }) => to.id)];
    return [
      ...ids.flatMap((id) => graph.edgesTo(id, ...UNGUARDED)),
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
