import * as z from 'zod';
import { SHIPPED } from '@/lib/ecosystems';
import { isBuiltIn, type Kind } from '@/lib/model/kind';
import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { pluralOf } from '@/lib/model/plural';
import { typeKey } from '@/lib/model/ref';
import { SHORT_NAMES } from './short-names';

/** Stands in for discovery: a kind is as its CRD or XRD describes it, or else as its objects suggest. */

const VERBS = ['get', 'list', 'watch', 'patch', 'delete'];

const names = z.object({
  kind: z.string(),
  plural: z.string(),
  singular: z.string().optional(),
  shortNames: z.array(z.string()).default([]),
  categories: z.array(z.string()).default([]),
});

const definition = z.object({
  group: z.string(),
  scope: z.string().optional(),
  names,
  claimNames: names.optional(),
  versions: z.array(z.object({ name: z.string() })).default([]),
});

export function kindsOf(objects: KubeObject[]): Kind[] {
  const byType = new Map<string, KubeObject[]>();
  for (const object of objects) {
    const group = byType.get(typeKey(object));
    if (group) group.push(object);
    else byType.set(typeKey(object), [object]);
  }
  const guessed = [...byType.values()].flatMap(guessKind);
  const defined = (role: string): Kind[] =>
    objects.filter((object) => SHIPPED.roleOfKind(object) === role).flatMap(definedKinds);
  const kinds = new Map<string, Kind>();
  for (const kind of [...guessed, ...defined('crd'), ...defined('xrd')]) {
    const earlier = kinds.get(typeKey(kind));
    const categories = [...new Set([...kind.categories, ...(earlier?.categories ?? [])])];
    kinds.set(typeKey(kind), { ...kind, categories, apiVersion: earlier?.apiVersion ?? kind.apiVersion });
  }
  return [...kinds.values()];
}

/** The kinds that a CRD or an XRD defines. Any other object has none. */
export function definedKinds(object: KubeObject): Kind[] {
  const role = SHIPPED.roleOfKind(object);
  const spec = role === 'crd' || role === 'xrd' ? definition.safeParse(object.spec).data : undefined;
  if (!spec) return [];
  const describe = (named: z.infer<typeof names>, namespaced: boolean, ...categories: string[]): Kind => ({
    ...named,
    apiVersion: `${spec.group}/${spec.versions[0]?.name ?? 'v1'}`,
    singular: named.singular ?? named.kind.toLowerCase(),
    categories: [...categories, ...named.categories],
    namespaced,
    verbs: VERBS,
  });
  if (role === 'crd') return [describe(spec.names, spec.scope === 'Namespaced')];
  const scope = spec.scope ?? (object.apiVersion.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced');
  const composite = describe(spec.names, scope === 'Namespaced', 'composite');
  return spec.claimNames ? [composite, describe(spec.claimNames, true, 'claim')] : [composite];
}

function guessKind(objects: KubeObject[]): Kind[] {
  return objects.slice(0, 1).map(({ apiVersion, kind }) => ({
    apiVersion,
    kind,
    plural: pluralOf(kind),
    singular: kind.toLowerCase(),
    shortNames: SHORT_NAMES.get(typeKey({ apiVersion, kind })) ?? [],
    categories: isBuiltIn({ apiVersion }) ? [] : guessCategories(objects),
    namespaced: objects.some(({ metadata }) => Boolean(metadata.namespace)),
    verbs: VERBS,
  }));
}

/** An XR that has lost its finalizer looks plain, so one object that shows the role speaks for its kind. */
function guessCategories(objects: KubeObject[]): string[] {
  for (const object of objects) {
    const { role } = SHIPPED.toResource(object);
    if (role === 'claim' || role === 'composite' || role === 'managed') return [role];
    if (role !== 'plain') return [];
    if (isRecord(object.spec) && Array.isArray(object.spec.resourceRefs)) return ['composite'];
  }
  return [];
}
