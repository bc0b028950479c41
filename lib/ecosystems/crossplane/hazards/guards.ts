import { ancestorsOf, rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { flawOf } from '@/lib/graph/guards';
import { destroysExternalResource, type Resource } from '@/lib/model/resource';

/** One that keeps its cloud resource finishes without connecting, so nothing can strand it. */
export function canBeStranded(resource: Resource): boolean {
  return resource.role === 'managed' && destroysExternalResource(resource);
}

export function usersOfConfig(graph: Graph, { ref }: Resource): Resource[] {
  return graph
    .edgesTo(ref.uid, 'configured-by')
    .map(({ from }) => graph.get(from.id))
    .filter((user): user is Resource => user !== undefined && canBeStranded(user));
}

/** An object and its parents, nearest first, up to where the other object's line joins it. */
export function lineApartFrom(graph: Graph, resource: Resource, other: Resource): Resource[] {
  const shared = new Set([other, ...ancestorsOf(graph, other)]);
  return [resource, ...ancestorsOf(graph, resource).filter((parent) => !shared.has(parent))];
}

/** Whether a Usage by one of the users holds one of the needed objects in place. */
export function isGuarded(graph: Graph, needed: readonly Resource[], users: readonly Resource[]): boolean {
  return users
    .flatMap(({ ref }) => graph.edgesFrom(ref.uid, 'uses'))
    .some(({ from, to, via }) => {
      const [user, usage] = [from, via].map((end) => graph.get(end?.id ?? ''));
      return needed.some(({ ref }) => ref.uid === to.id) && user && usage && outlasts(graph, usage, user);
    });
}

/** A user that is deleted in the foreground has its Usage collected first, unless that waits for it. */
function outlasts(graph: Graph, usage: Resource, user: Resource): boolean {
  const goesFirst = rootOf(graph, user).traits.deletesInForeground && !usage.traits.guard?.waitsForUser;
  return !goesFirst && !flawOf(graph, usage);
}

/** By a Usage between the two, or between the XRs above them. */
export function isOrdered(graph: Graph, needed: Resource, user: Resource): boolean {
  return isGuarded(graph, lineApartFrom(graph, needed, user), lineApartFrom(graph, user, needed));
}
