import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { msg } from '@/lib/model/message';
import { Problem } from '@/lib/model/problem';
import { nameKey, typeKey, type Ref } from '@/lib/model/ref';
import { count } from '@/lib/model/wording';
import { indexSteps } from '@/lib/plan/describe';
import type { Blocker, Step } from '@/lib/plan/plan';
import { kindsNamed } from './kind-names';

export interface Exclusion {
  kind: string;
  name?: string;
}

export function parseExclusions(words: readonly string[] = []): Exclusion[] {
  return words
    .flatMap((word) => word.split(','))
    .map((word) => {
      const [kind, name, extra] = word.trim().split('/');
      if (kind && name !== '' && extra === undefined) return { kind: kind.toLowerCase(), name };
      throw new Problem('bad-request', `"${word}" cannot be excluded.`, 'Write it as kind or kind/name.');
    });
}

/** A kind excludes the targets of that kind. A name excludes its object, whether it is a target or not. */
export function excludedBy(graph: Graph, exclusions: readonly Exclusion[], targets: readonly Ref[]): Ref[] {
  const excluded = exclusions.flatMap(({ kind, name }) => {
    const types = typesNamed(graph, kind, targets);
    const ofKind = targets.filter((ref) => types.includes(typeKey(ref)));
    if (name === undefined) return ofKind;
    const inCluster = types.flatMap((type) => graph.all(by.type(type))).map(({ ref }) => ref);
    const alike = [...ofKind, ...inCluster].filter((ref) => ref.name.toLowerCase() === name.toLowerCase());
    // Another letter case is good enough to spare an object, unless one has the very name.
    const named = alike.some((ref) => ref.name === name) ? alike.filter((ref) => ref.name === name) : alike;
    // A slip in the name would delete the very object that was meant to stay.
    if (named.length === 0 && ofKind.length > 0) {
      throw new Problem(
        'bad-request',
        `--exclude ${kind}/${name} matches nothing, and ${count(ofKind.length, 'target')} of that kind would go.`,
        'Check the name.',
      );
    }
    return named;
  });
  return [...new Map(excluded.map((ref) => [nameKey(ref), ref])).values()];
}

/** With a whole cluster, any object may be reached, so a kind excludes all of that kind, and a name has to match. */
export function excludedFromCluster(graph: Graph, exclusions: readonly Exclusion[]): Ref[] {
  const types = new Set(exclusions.flatMap(({ kind }) => typesNamed(graph, kind, [])));
  const candidates = [...types].flatMap((type) => graph.all(by.type(type))).map(({ ref }) => ref);
  return excludedBy(graph, exclusions, candidates);
}

/** Files may hold a kind that the cluster does not serve, such as a kustomization. */
function typesNamed({ catalog }: Graph, word: string, targets: readonly Ref[]): string[] {
  const unserved = targets.filter(
    (ref) => !catalog.kindOf(ref) && [ref.kind, typeKey(ref)].some((name) => name.toLowerCase() === word),
  );
  try {
    return [...kindsNamed(catalog, word).kinds, ...unserved].map(typeKey);
  } catch (error) {
    if (unserved.length === 0) throw error;
    return unserved.map(typeKey);
  }
}

/** Leaving an object out of the targets does not keep an owner or a namespace from taking it along. */
export function excludedAnyway(excluded: readonly Ref[], steps: readonly Step[]): Blocker[] {
  const names = new Set(excluded.map(nameKey));
  const byUid = indexSteps(steps);
  return steps
    .filter(({ ref }) => names.has(nameKey(ref)))
    .map(({ ref, parent }) => {
      const taker = byUid.get(parent ?? '')?.ref;
      return {
        code: 'excluded',
        message: msg`${ref} is excluded, but would go with ${taker ?? 'the targets'}.`,
        hint: `Exclude ${taker ? 'that' : 'what it uses or belongs to'} as well, or stop excluding this.`,
        subject: ref,
        cause: taker,
      };
    });
}

/** The usual advice is to include the user, and that is no help to someone who has just excluded it. */
export function withHintForExcluded(excluded: readonly Ref[], blocker: Blocker): Blocker {
  const { code, include, subject } = blocker;
  if (code !== 'outside-user' || !include || !subject) return blocker;
  if (!excluded.some((ref) => nameKey(ref) === nameKey(include))) return blocker;
  const hint = msg`${include} is excluded. Exclude ${subject} as well, or stop excluding that.`;
  return { ...blocker, hint, include: undefined, includeUsers: undefined };
}
