import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import type { Need } from '@/lib/graph/need';
import { deletedClaimOf } from '@/lib/graph/pending-delete';
import type { Release } from '@/lib/graph/releases';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import { isPaused, type Resource } from '@/lib/model/resource';
import { outsideNeeds } from './outside-users';
import type { Blocker, PlanOptions } from './plan';
import { Reach } from './reach';
import { rootsOfOperated } from './releases';

/** The reach of the seeds, with the claims that must join them and the users that were asked for. */
export function reachOf(
  graph: Graph,
  seeds: readonly Resource[],
  { includeUsers }: PlanOptions,
  release?: Release,
): Reach {
  const reach = new Reach(graph, seeds);
  // Each turn looks only at what the last one added, because a chain of Usages takes a turn for each link.
  for (let added = { members: reach.members, needs: reach.needs }; added.members.length > 0;) {
    const users = includeUsers ? rootsOfUsers(graph, reach, added.needs) : [];
    added = reach.include([...deletedClaimsAbove(graph, added.members), ...users]);
    if (added.members.length === 0 && includeUsers && release)
      added = reach.include(rootsOfOperated(graph, reach, release));
  }
  return reach;
}

/** Marks the outside users that the option `includeUsers` would take in. */
export function withUsersOffered(
  graph: Graph,
  seeds: readonly Resource[],
  release: Release | undefined,
  blockers: readonly Blocker[],
): Blocker[] {
  let widened: Reach | undefined;
  return blockers.map((blocker) => {
    if (blocker.code !== 'outside-user' || !blocker.include) return blocker;
    widened ??= reachOf(graph, seeds, { includeUsers: true }, release);
    return widened.has(blocker.cause?.uid ?? '') ? { ...blocker, includeUsers: true } : blocker;
  });
}

/** Such a claim goes with its XR in any case, and keeps sending a delete of it, which only a pause holds back. */
function deletedClaimsAbove(graph: Graph, members: readonly Resource[]): Resource[] {
  return members
    .flatMap((member) => deletedClaimOf(graph, member) ?? [])
    .filter((claim) => !isPaused(claim) || pauseMarkerOf(claim));
}

/** Users of a config or a Secret are never added: those can be everything in the cluster. */
function rootsOfUsers(graph: Graph, reach: Reach, needs: readonly Need[]): Resource[] {
  return outsideNeeds(graph, reach, needs)
    .filter(({ reason }) => reason === 'uses' || reason === 'defined-by')
    .flatMap(({ user }) => graph.get(user.id) ?? [])
    .map((user) => rootOf(graph, user));
}
