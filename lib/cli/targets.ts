import type { KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import type { Ref } from '@/lib/model/ref';
import type { Source } from '@/lib/source/source';
import type { TargetOptions } from './options';
import { findLabelled, findNamed } from './targets/find';
import { fromManifests, readManifests } from './targets/manifests';
import { parseSelector } from './targets/selector';

/** Turns a command's targets into Refs, given a synced source. A Ref may name something absent. */
type TargetFinder = (source: Source) => Ref[];

const FORMS = 'Name one as kind/name or kind name, or use -f FILE, or a kind with -l.';

/** Checks the call and reads its files at once, so that a mistake shows before any cluster is asked. */
export async function parseTargets(
  words: readonly string[],
  options: TargetOptions,
  alreadyRead?: KubeObject[],
): Promise<TargetFinder> {
  const manifests = alreadyRead ?? (await readManifests(options));
  const matches = options.selector === undefined ? undefined : parseSelector(options.selector);
  if (matches && words.some((word) => word.includes('/'))) {
    throw new Problem('bad-request', '-l picks objects of a kind, so it cannot be used with a name.', FORMS);
  }
  if (words.length === 0 && !options.filename)
    throw new Problem('bad-request', 'No target was given.', FORMS);
  const named = matches ? [] : namedTargets(words);
  const kindWords = words.flatMap((word) => word.split(','));

  return ({ graph, identity }) => {
    const place = {
      graph,
      namespace: options.allNamespaces ? undefined : (options.namespace ?? identity.defaultNamespace),
      isNamespaceGiven: !options.allNamespaces && options.namespace !== undefined,
    };
    const selected = manifests.filter(({ metadata }) => matches?.(metadata.labels ?? {}) ?? true);
    return [
      ...named.flatMap(([kind, name]) => findNamed(place, kind, name)),
      ...(matches ? kindWords.flatMap((word) => findLabelled(place, word, matches)) : []),
      ...fromManifests(graph, selected, options.namespace, identity.defaultNamespace),
    ];
  };
}

/** For a command that covers the whole source if it is given no targets. */
export async function parseOptionalTargets(
  words: readonly string[],
  options: TargetOptions,
): Promise<TargetFinder | undefined> {
  const hasTargets = words.length > 0 || options.filename !== undefined || options.selector !== undefined;
  return hasTargets ? parseTargets(words, options) : undefined;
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
