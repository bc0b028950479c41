import { assertCovered } from '@/lib/graph/excerpt';
import { rootOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { deletedClaimOf } from '@/lib/graph/pending-delete';
import { textOf, type Message } from '@/lib/model/message';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import type { Ref } from '@/lib/model/ref';
import { isPaused, type Resource } from '@/lib/model/resource';
import { findBlockers } from './blockers';
import { consentOfOptions, withConsent } from './consent';
import { outsideNeeds } from './outside-users';
import type { Outline, PlanOptions } from './plan';
import { Reach } from './reach';
import { sequence } from './sequence';
import { resolveTarget } from './targets';
import { findWarnings } from './warnings';
import { absentButWanted, managerWarnings } from './warnings/managers';

interface OutlineOptions extends PlanOptions {
  /** What an unfinished run still had to remove of a target that is now absent. */
  remainsOf?: (target: Ref) => Resource[];
}

/** What tearing these targets down would take. The targets come back with their UIDs. */
export function outline(
  graph: Graph,
  wanted: readonly Ref[],
  options: OutlineOptions = {},
): Outline & { targets: Ref[] } {
  const resolved = wanted.map((target) => resolveTarget(graph, target, options.remainsOf));
  const targets = resolved.map(({ ref }) => ref);
  const seeds = resolved.map((target) => target.seeds);
  const reach = reachOf(graph, seeds.flat(), options);
  assertCovered(graph, reach.members);
  const ordered = sequence(graph, reach, options.inOrder ? seeds : []);
  const standing = ordered.blockers.filter(
    ({ override }) => !override || !options.override?.includes(override),
  );
  const consent = consentOfOptions(options, reach);
  return {
    targets,
    removes: withConsent(graph, reach, ordered.removes, consent),
    blockers: withoutRepeats([...findBlockers({ graph, reach, targets, consent }), ...standing]),
    warnings: withoutRepeats([
      ...resolved.flatMap(({ warning }) => warning ?? []),
      ...absentButWanted(graph, targets),
      ...managerWarnings(graph, reach),
      ...findWarnings(graph, reach),
      ...ordered.warnings,
    ]),
  };
}

function reachOf(graph: Graph, seeds: readonly Resource[], { includeUsers }: PlanOptions): Reach {
  const reach = new Reach(graph, seeds);
  const joining = [...deletedClaimsAbove(graph, reach), ...(includeUsers ? rootsOfUsers(graph, reach) : [])];
  const added = joining.filter(({ ref }) => !reach.has(ref.uid));
  return added.length === 0 ? reach : reachOf(graph, [...seeds, ...added], { includeUsers });
}

/** Such a claim goes with its XR in any case, and keeps sending a delete of it, which only a pause holds back. */
function deletedClaimsAbove(graph: Graph, reach: Reach): Resource[] {
  return reach.members
    .flatMap((member) => deletedClaimOf(graph, member) ?? [])
    .filter((claim) => !isPaused(claim) || pauseMarkerOf(claim));
}

/** Users of a config or a Secret are never added: those can be everything in the cluster. */
function rootsOfUsers(graph: Graph, reach: Reach): Resource[] {
  return outsideNeeds(graph, reach)
    .filter(({ reason }) => reason === 'uses' || reason === 'defined-by')
    .flatMap(({ user }) => graph.get(user.id) ?? [])
    .map((user) => rootOf(graph, user));
}

function withoutRepeats<Note extends { message: Message }>(notes: readonly Note[]): Note[] {
  return [...new Map(notes.map((note) => [textOf(note.message), note])).values()];
}
