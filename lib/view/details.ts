import type * as z from 'zod';
import type { End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import { RELATIONS } from '@/lib/graph/relations';
import { groupBy } from '@/lib/model/group-by';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import { compareText } from '@/lib/model/wording';
import type { Work } from '@/lib/model/work';
import { externalOf } from '@/lib/plan/external';
import { hazardsOf } from './hazards';
import { FIRST_LISTED, type DetailsOptions } from './lists';
import { cardOf, nodeOfEnd } from './nodes';
import type { relatedSchema, resourceDetailsSchema } from './schemas';

export type Related = z.infer<typeof relatedSchema>;
export type ResourceDetails = z.infer<typeof resourceDetailsSchema>;

export function* detailsOf(
  graph: Graph,
  resource: Resource,
  options: DetailsOptions = {},
): Work<Omit<ResourceDetails, 'impact'>> {
  const { metadata, role } = resource;
  const { stuck, limit = FIRST_LISTED } = options;
  const hazards = yield* hazardsOf(graph, resource);
  return {
    node: cardOf(graph, resource, stuck),
    role,
    createdAt: metadata.creationTimestamp,
    deletingSince: metadata.deletionTimestamp,
    external: externalOf(graph, resource),
    reason: resource.traits.guard?.reason,
    finalizers: [...finalizersOf(resource)],
    conditions: resource.status?.conditions ?? [],
    labels: metadata.labels ?? {},
    related: [...relatedTo(graph, resource, 'in', options), ...relatedTo(graph, resource, 'out', options)],
    hazards: hazards.slice(0, limit),
    hazardCount: hazards.length,
  };
}

function relatedTo(
  graph: Graph,
  { ref }: Resource,
  direction: Related['direction'],
  { stuck, limit = FIRST_LISTED }: DetailsOptions,
): Related[] {
  const edges = direction === 'out' ? graph.edgesFrom(ref.uid) : graph.edgesTo(ref.uid);
  const farEnd = ({ from, to }: { from: End; to: End }): End => (direction === 'out' ? to : from);
  // An XR both composes and owns its children, and once is enough to say so.
  const composed = new Set(
    edges.filter((edge) => edge.relation === 'composes').map((edge) => farEnd(edge).id),
  );
  const telling = edges.filter((edge) => edge.relation !== 'owns' || !composed.has(farEnd(edge).id));
  // The order of edges follows that in which objects were read, and a snapshot should read like its source.
  const order = Object.keys(RELATIONS);
  telling.sort((a, b) => order.indexOf(a.relation) - order.indexOf(b.relation));
  return [...groupBy(telling, (edge) => edge.relation)].map(([relation, alike]) => {
    const ends = new Map(alike.map(farEnd).map((end) => [end.id, end]));
    // A config may have thousands of users, of which only the first get a card.
    const isStuck = ({ id }: End): number => Number(stuck?.has(id) ?? false);
    const first = [...ends.values()]
      .sort(
        (a, b) =>
          isStuck(b) - isStuck(a) ||
          compareText(a.ref.kind, b.ref.kind) ||
          compareText(a.ref.name, b.ref.name) ||
          compareText(a.id, b.id),
      )
      .slice(0, limit);
    const nodes = first.map((end) => nodeOfEnd(graph, end, stuck));
    return { relation, direction, nodes, total: ends.size };
  });
}
