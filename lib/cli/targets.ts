import type { KubeObject } from '@/lib/model/kube-object';
import { isProblem, Problem } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Source } from '@/lib/source/source';
import type { TargetOptions } from './options';
import { isOlderThan } from './targets/age';
import { findMatching, findNamed } from './targets/find';
import type { GoneKinds } from './targets/gone-kinds';
import { fromManifests, readManifests } from './targets/manifests';
import { parseSelector } from './targets/selector';
import { assertNoStrayFile } from './targets/stray-file';

/** Turns a command's targets into Refs, given a synced source. A Ref may name something absent. */
type TargetFinder = (source: Source, gone?: GoneKinds) => Ref[];

const FORMS = 'Name one as kind/name or kind name, or use -f FILE, or a kind with -l, --all or --older-than.';

/** Checks the call and reads its files at once, so that a mistake shows before any cluster is asked. */
export async function parseTargets(
  words: readonly string[],
  options: TargetOptions,
  alreadyRead?: KubeObject[],
): Promise<TargetFinder> {
  assertNoStrayFile(words);
  const manifests = alreadyRead ?? (await readManifests(options));
  const matches = options.selector === undefined ? undefined : parseSelector(options.selector);
  const picker = pickerOf(options);
  if (picker && words.some((word) => word.includes('/'))) {
    const message = `${picker} picks objects of a kind, so it cannot be used with a name.`;
    throw new Problem('bad-request', message, FORMS);
  }
  if (words.length === 0 && !options.filename) {
    const message = picker ? `${picker} needs the kinds to pick from.` : 'No target was given.';
    throw new Problem('bad-request', message, FORMS);
  }
  const named = picker ? [] : namedTargets(words);
  const kindWords = words.flatMap((word) => word.split(','));

  return ({ graph, identity, clock }, gone) => {
    const place = {
      graph,
      namespace: options.allNamespaces ? undefined : (options.namespace ?? identity.defaultNamespace),
      isNamespaceGiven: !options.allNamespaces && options.namespace !== undefined,
    };
    const selected = manifests.filter(({ metadata }) => matches?.(metadata.labels ?? {}) ?? true);
    const isPicked = (resource: Resource): boolean =>
      (matches?.(resource.metadata.labels ?? {}) ?? true) &&
      (!options.olderThan || isOlderThan(resource, options.olderThan, clock.now()));
    const filter = { isPicked, hasSelector: matches !== undefined };
    const unlessGone = (word: string, name: string | undefined, find: () => Ref[]): Ref[] => {
      try {
        return find();
      } catch (error) {
        const isUnknown = isProblem(error) && error.code === 'unknown-kind';
        const absent = isUnknown ? gone?.find({ word, name, namespace: place.namespace }) : undefined;
        if (!absent) throw error;
        return absent;
      }
    };
    return [
      ...named.flatMap(([kind, name]) => unlessGone(kind, name, () => findNamed(place, kind, name))),
      ...(picker
        ? kindWords.flatMap((word) => unlessGone(word, undefined, () => findMatching(place, word, filter)))
        : []),
      ...fromManifests(graph, selected, options.namespace, identity.defaultNamespace),
    ];
  };
}

/** The flag that makes the words of a call kinds to pick from, rather than names. */
export function pickerOf({ selector, all, olderThan }: TargetOptions): string | undefined {
  if (selector !== undefined) return '-l';
  if (olderThan) return '--older-than';
  return all ? '--all' : undefined;
}

/** For a command that covers the whole source if it is given no targets. */
export async function parseOptionalTargets(
  words: readonly string[],
  options: TargetOptions,
): Promise<TargetFinder | undefined> {
  const hasTargets = words.length > 0 || options.filename !== undefined || options.selector !== undefined;
  return hasTargets ? parseTargets(words, options) : undefined;
}

/** The names of the CRDs among the words of a call. */
export function definitionsAmong(words: readonly string[], options: TargetOptions): string[] {
  return (pickerOf(options) ? [] : namedTargets(words))
    .filter(([kind]) => /^(crds?|customresourcedefinitions?)(\.|$)/i.test(kind))
    .map(([, name]) => name);
}

function namedTargets(words: readonly string[]): [kind: string, name: string][] {
  const [first = '', ...rest] = words;
  const isKindThenNames = words.length > 1 && words.every((word) => !word.includes('/'));
  return (isKindThenNames ? rest.map((name) => `${first}/${name}`) : words).map((word) => {
    const [kind, name, extra] = word.split('/');
    if (!kind || !name || extra !== undefined)
      throw new Problem('bad-request', `"${word}" is not a target.`, FORMS);
    return [kind, name];
  });
}
