import { assertCovered } from '@/lib/graph/excerpt';
import type { Graph } from '@/lib/graph/graph';
import { textOf, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { atOnce } from '@/lib/model/work';
import { findingBlockers } from './blockers';
import { consentOfOptions, withConsent } from './consent';
import { reachOf, withUsersOffered } from './joining';
import type { Blocker, Outline, PlanOptions, Warning } from './plan';
import { withRelease } from './releases';
import { sequence } from './sequence';
import { resolveTarget } from './targets';
import { withToolStep } from './tool-steps';
import { findWarnings } from './warnings';
import { absentButWanted, managerWarnings } from './warnings/managers';
import { absentRelease, leftByTool } from './warnings/releases';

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
  const { release, seeds: allSeeds } = withRelease(graph, seeds.flat(), options.select);
  const reach = reachOf(graph, allSeeds, options, release);
  assertCovered(graph, reach.members);
  const ordered = sequence(graph, reach, options.inOrder ? seeds : [], release);
  const standing = ordered.blockers.filter(
    ({ override }) => !override || !options.override?.includes(override),
  );
  const consent = consentOfOptions(options, reach, release);
  const found = atOnce(findingBlockers({ graph, reach, targets, consent }));
  const blockers = withoutRepeats([...found, ...standing]);
  return {
    targets,
    removes: withConsent(graph, reach, withToolStep(ordered.removes, release, targets), consent),
    blockers: options.includeUsers ? blockers : withUsersOffered(graph, allSeeds, release, blockers),
    warnings: withoutRepeats([
      ...resolved.flatMap(({ warning }) => warning ?? []),
      ...absentRelease(graph, options.select),
      ...absentButWanted(graph, targets),
      ...managerWarnings(graph, reach),
      ...findWarnings(graph, reach),
      ...ordered.warnings,
      ...(release ? leftByTool(graph, release, (uid) => reach.has(uid)) : []),
    ]).filter(notAmong(blockers)),
  };
}

/** Of a kept resource that blocks, the warning would say the same again, with less certainty. */
function notAmong(blockers: readonly Blocker[]): (warning: Warning) => boolean {
  const isOfKept = ({ code }: Blocker | Warning): boolean => code === 'kept-inside-destroyed';
  const blocking = new Set(blockers.filter(isOfKept).map(({ subject }) => subject?.uid));
  return (warning) => !isOfKept(warning) || !blocking.has(warning.subject?.uid);
}

function withoutRepeats<Note extends { message: Message }>(notes: readonly Note[]): Note[] {
  return [...new Map(notes.map((note) => [textOf(note.message), note])).values()];
}
