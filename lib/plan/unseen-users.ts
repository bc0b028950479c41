import type { Graph } from '@/lib/graph/graph';
import type { Kind } from '@/lib/model/kind';
import type { Resource } from '@/lib/model/resource';
import { planKnowledgeOf } from './knowledge';

/** The kinds that could not be listed where they would show who uses this object. */
export function unseenUsersOf(graph: Graph, resource: Resource): Kind[] {
  const { catalog } = graph;
  // Nothing runs on a dump, and every dump has gaps.
  if (!catalog.isComplete) return [];
  const unseen = (isUser: (kind: Kind) => boolean, namespace?: string): Kind[] =>
    catalog
      .entries()
      // A kind that is installed during a run is read a moment later.
      .filter(({ kind, state }) => state !== 'loading' && isUser(kind))
      .map(({ kind }) => kind)
      .filter((kind) => !catalog.showsAbsence({ ...kind, namespace }));
  return planKnowledgeOf(graph).flatMap((one) => one.unseenUsersOf?.(resource, unseen) ?? []);
}
