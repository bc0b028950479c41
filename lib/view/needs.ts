import type { Edge, End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { isNeed, NEEDS, RELATIONS, relationsThat, type NeedRelation } from '@/lib/graph/relations';
import { label } from '@/lib/model/ref';
import { each, type Work } from '@/lib/model/work';

/** `from` needs `to`. */
export interface DrawnNeed extends Pick<Edge, 'from' | 'to' | 'via' | 'inferred'> {
  relation: NeedRelation | 'written-by';
}

/** Needs that are drawn wherever they are. The others tell something only where they leave a stack. */
export const TELLING = relationsThat(({ isNeed, isUbiquitous }) => isNeed && !isUbiquitous);

export function isTelling({ relation }: DrawnNeed): boolean {
  return relation === 'written-by' || !RELATIONS[relation].isUbiquitous;
}

/** The needs among these edges. A Secret needs its writer, which matters only if something reads it. */
export function needsIn(graph: Graph, edges: readonly Edge[]): DrawnNeed[] {
  const needs: DrawnNeed[] = [];
  for (const edge of edges) {
    if (isNeedEdge(edge)) {
      if (!isDrawnAsUses(graph, edge)) needs.push(edge);
    } else if (edge.relation === 'writes' && isRead(graph, edge.to)) {
      needs.push({ from: edge.to, relation: 'written-by', to: edge.from });
    }
  }
  return needs;
}

/** Every need that an edge shows and that passes a test, those of absent and hidden users too. */
export function* allNeeds(graph: Graph, test: (need: DrawnNeed) => boolean): Work<DrawnNeed[]> {
  const needs: DrawnNeed[] = [];
  const guarded = new Set<string>();
  yield* each(graph.resources(), ({ ref, traits }) => {
    const edges = graph.edgesFrom(ref.uid);
    for (const need of needsIn(graph, edges)) if (test(need)) needs.push(need);
    // Its Usages may be hidden from this viewer.
    if (graph.edgesTo(ref.uid, 'protects').length > 0) guarded.add(ref.uid);
    if (traits.guard) for (const { relation, to } of edges) if (relation === 'protects') guarded.add(to.id);
  });
  yield* each(guarded, (id) => {
    for (const need of needsIn(graph, graph.edgesTo(id, 'uses', 'protects')))
      if (need.from.presence !== 'present' && test(need)) needs.push(need);
  });
  return needs;
}

function isNeedEdge(edge: Edge): edge is Edge & { relation: NeedRelation } {
  return isNeed(edge.relation);
}

function isRead(graph: Graph, { id }: End): boolean {
  return graph.edgesTo(id, 'reads', 'refers-to', 'uses', 'consumes').length > 0;
}

/** A Usage that names its user is drawn as the `uses` edge. */
function isDrawnAsUses(graph: Graph, { relation, from, to }: Edge): boolean {
  if (relation !== 'protects') return false;
  const usage = graph.get(from.id);
  return usage
    ? usage.traits.guard?.by !== undefined
    : graph.edgesTo(to.id, 'uses').some(({ via }) => via?.id === from.id);
}

/** Of several needs that are drawn as one, the first in this order speaks for them. */
export function byWeight(a: DrawnNeed, b: DrawnNeed): number {
  const rankOf = ({ relation }: DrawnNeed): number =>
    relation === 'written-by' ? NEEDS.length : NEEDS.indexOf(relation);
  const order = (x: string, y: string): number => Number(x > y) - Number(x < y);
  return (
    Number(a.inferred ?? false) - Number(b.inferred ?? false) ||
    rankOf(a) - rankOf(b) ||
    order(a.from.ref.name, b.from.ref.name) ||
    order(a.to.ref.name, b.to.ref.name) ||
    order(a.from.id, b.from.id) ||
    order(a.to.id, b.to.id)
  );
}

/** What the need is, and how it is known. */
export function evidenceOf(need: DrawnNeed): string {
  const { from, relation, to } = need;
  const verb = relation === 'written-by' ? 'is written by' : RELATIONS[relation].verb;
  return `${label(from.ref)} ${verb} ${label(to.ref)}. ${howKnown(need)}`;
}

function howKnown({ relation, via, inferred }: DrawnNeed): string {
  if (relation === 'written-by') return 'The writer names it as the Secret for its connection details.';
  if (relation === 'run-by')
    return `That workload ${inferred ? 'is likely to run' : 'runs'} the controller that removes its finalizer.`;
  if (relation === 'defined-by') return 'That is the definition of its kind.';
  if (inferred) return 'It is inferred from a name or a value that matches, so it may not hold.';
  const source = via ? `${label(via.ref)} declares it` : 'Its own fields say so';
  const { enforcedBy } = RELATIONS[relation];
  return `${source}, and ${enforcedBy ? `a ${enforcedBy} keeps` : 'nothing in the cluster keeps'} this order.`;
}
