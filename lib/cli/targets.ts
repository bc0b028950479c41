import { readDump } from '@/lib/cluster/dump/read-dump';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { isBuiltIn, qualifiedPlural, type Kind } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { Problem } from '@/lib/model/problem';
import { label, typeKey, type Ref } from '@/lib/model/ref';
import { toResource } from '@/lib/model/resource';
import { listOf } from '@/lib/model/wording';
import { LISTING_HINT } from '@/lib/plan/blockers/unread';
import type { Source } from '@/lib/source/source';
import { kindsNamed, unambiguousName } from './targets/kind-names';
import type { TargetOptions } from './options';
import { parseSelector } from './targets/selector';

/** Turns a command's targets into Refs, given a synced source. A Ref may name something absent. */
export type TargetFinder = (source: Source) => Ref[];

const FORMS = 'Name one as kind/name or kind name, or use -f FILE, or a kind with -l.';

export async function readManifests({ filename, recursive = false }: TargetOptions): Promise<KubeObject[]> {
  return filename ? readDump(filename, { recursive }) : [];
}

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

  return ({ graph, identity }) => {
    const place = {
      graph,
      namespace: options.allNamespaces ? undefined : (options.namespace ?? identity.defaultNamespace),
    };
    const kindWords = matches ? words.flatMap((word) => word.split(',')) : [];
    const selected = manifests.filter(({ metadata }) => matches?.(metadata.labels ?? {}) ?? true);
    return [
      ...named.flatMap(([kind, name]) => findNamed(place, kind, name)),
      ...kindWords.flatMap((word) => findLabelled(place, word, matches)),
      ...fromManifests(graph, selected, options.namespace, identity.defaultNamespace),
    ];
  };
}

/** With no namespace, all of them. */
interface Place {
  graph: Graph;
  namespace?: string;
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

function objectsIn({ graph, namespace }: Place, kind: Kind): ReturnType<Graph['all']> {
  return graph
    .all(by.type(typeKey(kind)))
    .filter(({ ref }) => !kind.namespaced || namespace === undefined || ref.namespace === namespace);
}

function findNamed(place: Place, word: string, name: string): Ref[] {
  const { catalog } = place.graph;
  const { kinds } = kindsNamed(catalog, word);
  const found = kinds.flatMap((kind) => {
    const inPlace = objectsIn(place, kind).filter(({ ref }) => ref.name.toLowerCase() === name.toLowerCase());
    const exact = inPlace.filter(({ ref }) => ref.name === name);
    return (exact.length > 0 ? exact : inPlace).map(({ ref }) => ({ kind, ref }));
  });
  const [only, ...others] = found;
  if (!only) {
    const builtIn = kinds.filter(isBuiltIn);
    return (builtIn.length > 0 ? builtIn : kinds).map(({ apiVersion, kind, namespaced }) => ({
      apiVersion,
      kind,
      name,
      namespace: namespaced ? (place.namespace ?? 'default') : undefined,
    }));
  }
  // kubectl would take `namespace/x` for the built-in kind, so a cloud's Namespace must be named in full.
  const rivals = kinds.filter(
    (kind) =>
      kind !== only.kind &&
      (isBuiltIn(kind) ||
        (catalog.isComplete && !catalog.showsAbsence({ ...kind, namespace: place.namespace }))),
  );
  if (others.length === 0 && rivals.length === 0) return [only.ref];
  const candidates = [
    ...found.map(
      ({ kind, ref }) => `${unambiguousName(kind)}/${ref.name}${ref.namespace ? ` -n ${ref.namespace}` : ''}`,
    ),
    ...rivals
      .filter((kind) => !found.some((match) => match.kind === kind))
      .map((kind) => `${unambiguousName(kind)}/${name}`),
  ];
  throw new Problem(
    'ambiguous-target',
    `"${word}/${name}" could mean ${listOf(candidates, 20)}.`,
    'Name the one that you mean.',
  );
}

function findLabelled(
  place: Place,
  word: string,
  matches: ReturnType<typeof parseSelector> | undefined,
): Ref[] {
  const { catalog } = place.graph;
  const { kinds, isCategory } = kindsNamed(catalog, word);
  const unread = catalog.gaps(place.namespace).find(({ kind }) => kind && kinds.includes(kind));
  if (unread && catalog.isComplete) {
    throw new Problem('forbidden', `${unread.name} could not be listed: ${unread.reason}`, LISTING_HINT);
  }
  const groups = kinds
    .map((kind) => ({
      kind,
      members: objectsIn(place, kind).filter(({ metadata }) => matches?.(metadata.labels ?? {})),
    }))
    .filter(({ kind, members }) => members.length > 0 || isBuiltIn(kind));
  if (!isCategory && groups.length > 1) {
    const names = groups.map(({ kind }) => unambiguousName(kind));
    throw new Problem(
      'ambiguous-target',
      `"${word}" could mean ${listOf(names, 20)}.`,
      'Name the one that you mean.',
    );
  }
  return groups.flatMap(({ members }) => members.map(({ ref }) => ref));
}

function fromManifests(
  { catalog }: Graph,
  manifests: readonly KubeObject[],
  given: string | undefined,
  fallback: string,
): Ref[] {
  // Once a definition in these files has gone, so have its kind and its instances.
  const defined = manifests.flatMap((manifest) => {
    const { group = '', names, claimNames } = toResource(manifest).spec ?? {};
    return [names, claimNames].flatMap((defines) => (defines ? [`${defines.kind}.${group}`] : []));
  });
  return manifests.map(refOf).flatMap((ref) => {
    const kind = catalog.kindOf(ref);
    if (!kind && defined.includes(typeKey(ref))) return [];
    if (!kind?.namespaced) return [ref];
    if (given !== undefined && ref.namespace !== undefined && ref.namespace !== given) {
      throw new Problem(
        'bad-request',
        `${label(ref)} is not in the namespace "${given}".`,
        `Leave out -n, or take ${qualifiedPlural(kind)}/${ref.name} out of the files.`,
      );
    }
    return [{ ...ref, namespace: ref.namespace ?? given ?? fallback }];
  });
}
