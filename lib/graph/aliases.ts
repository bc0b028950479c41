import { isBuiltIn } from '@/lib/model/kind';
import { nameKey, typeKey, type Ref, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { compareText } from '@/lib/model/wording';
import type { Graph } from './graph';

/**
 * An aggregated API can serve one stored object under several kinds and names, all with its UID. What a source reads
 * goes through here, so that the graph holds one of them, and none replaces or removes another.
 */

export function aliasesOfType({ catalog }: Graph, type: TypeRef): Resource[] {
  return [...catalog.aliases.values()].flat().filter(({ ref }) => typeKey(ref) === typeKey(type));
}

export function upsertServed(graph: Graph, resource: Resource): void {
  const { ref } = resource;
  const held = graph.get(ref.uid);
  if (!held || hasSameName(held.ref, ref)) graph.upsert(resource);
  else choose(graph, ref.uid, [resource, ...othersThan(graph, ref, ref.uid)]);
}

/** `remove` is called if the UID is served under no other name. */
export function removeServed(graph: Graph, ref: Ref, remove: (uid: string) => void): void {
  const { uid = '' } = ref;
  const others = othersThan(graph, ref, uid);
  choose(graph, uid, others);
  if (others.length === 0) remove(uid);
}

function othersThan(graph: Graph, ref: Ref, uid: string): Resource[] {
  // Nothing would tell us of the end of one whose kind is no longer read.
  const aliases = graph.catalog.aliases
    .get(uid)
    ?.filter((alias) => (graph.catalog.entryOf(alias.ref)?.state ?? 'unread') !== 'unread');
  return [graph.get(uid) ?? [], aliases ?? []].flat().filter((other) => !hasSameName(other.ref, ref));
}

function choose(graph: Graph, uid: string, candidates: Resource[]): void {
  const [stored, ...aliases] = candidates.sort(storedFirst);
  if (aliases.length > 0) graph.catalog.aliases.set(uid, aliases);
  else graph.catalog.aliases.delete(uid);
  if (stored && stored !== graph.get(uid)) graph.upsert(stored);
}

function hasSameName(a: Ref, b: Ref): boolean {
  return (
    a.name === b.name && a.kind === b.kind && (a.apiVersion === b.apiVersion || typeKey(a) === typeKey(b))
  );
}

/** Nothing says which is stored. But an alias is never built in, and its name adds to the stored one, as `app:v1` does. */
function storedFirst({ ref: a }: Resource, { ref: b }: Resource): number {
  return (
    Number(isBuiltIn(b)) - Number(isBuiltIn(a)) ||
    a.name.length - b.name.length ||
    typeKey(a).length - typeKey(b).length ||
    compareText(nameKey(a), nameKey(b))
  );
}
