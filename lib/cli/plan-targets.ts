import { digest } from '@/lib/diagnose/digest';
import { refOf } from '@/lib/model/kube-object';
import { nameKey, type Ref } from '@/lib/model/ref';
import type { PlanOptions } from '@/lib/plan/plan';
import { rootsMarkedBy, type MarkedCommand } from '@/lib/run/command-marks';
import type { OpenSource } from '@/lib/server/opened';
import type { TargetOptions } from './options';
import { parseTargets } from './targets';
import { excludedBy, parseExclusions } from './targets/exclude';
import { readManifests } from './targets/manifests';
import { safe, tell } from './terminal';

export type PlanTargetOptions = TargetOptions & PlanOptions & { exclude?: string[] };

export interface PlanTargets {
  targets: Ref[];
  excluded: Ref[];
  /** A key for a call that searches for its targets, and so finds other ones each time. */
  selection?: string;
  /** For a call that could not find all of its work again by names alone. */
  markedCommand?: MarkedCommand;
}

/** The call's targets, with those that an earlier attempt of it began and that the call no longer finds. */
export async function parsePlanTargets(
  words: readonly string[],
  options: PlanTargetOptions,
): Promise<(opened: Pick<OpenSource, 'source' | 'teardowns'>) => Promise<PlanTargets>> {
  const exclusions = parseExclusions(options.exclude);
  const manifests = await readManifests(options);
  const findTargets = await parseTargets(words, options, manifests);
  const selection = selectionOf(words, options);
  return async ({ source, teardowns }) => {
    const found = findTargets(source);
    const home = options.allNamespaces ? '' : (options.namespace ?? source.identity.defaultNamespace);
    // From what was asked, since what is found changes as the teardown goes on.
    const call = [words, manifests.map(refOf).map(nameKey).sort(), options.selector, home];
    const markedCommand = markedCommandOf(call, selection !== undefined, options);
    const begun = [
      ...(selection === undefined ? [] : await teardowns.unfinishedTargets(selection)),
      ...(markedCommand ? rootsMarkedBy(source.graph, markedCommand.call) : []),
    ];
    const all = withBegun(found, begun, options);
    if (all.length === 0) tell(`warning: nothing matches ${safe(selection ?? 'in the files')}.`);
    const excluded = excludedBy(source.graph, exclusions, all);
    const names = new Set(excluded.map(nameKey));
    return { targets: all.filter((ref) => !names.has(nameKey(ref))), excluded, selection, markedCommand };
  };
}

/** Files name their objects, so with only files nothing is searched for. */
function selectionOf(
  words: readonly string[],
  { selector, allNamespaces, namespace }: TargetOptions,
): string | undefined {
  if (words.length === 0 || (selector === undefined && !allNamespaces)) return undefined;
  const scope = allNamespaces ? ['-A'] : namespace === undefined ? [] : ['-n', namespace];
  return [...words, ...(selector === undefined ? [] : ['-l', selector]), ...scope].join(' ');
}

function markedCommandOf(
  call: unknown[],
  isSearch: boolean,
  { includeUsers = false }: PlanOptions,
): MarkedCommand | undefined {
  return isSearch || includeUsers
    ? { call: digest(JSON.stringify([...call, includeUsers])), isSearch }
    : undefined;
}

/** What has begun comes first, which matters if the targets go in the order given. */
function withBegun(found: readonly Ref[], begun: readonly Ref[], { allNamespaces }: TargetOptions): Ref[] {
  const lost = new Map(begun.map((ref) => [nameKey(ref), ref]));
  // With -A, the namespace of an absent name was only a guess.
  const isGuess = (ref: Ref): boolean =>
    Boolean(allNamespaces) && ref.uid === undefined && begun.some(({ name }) => name === ref.name);
  const certain = found.filter((ref) => !isGuess(ref));
  for (const ref of certain) lost.delete(nameKey(ref));
  return [...lost.values(), ...certain];
}
