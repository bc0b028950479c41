import type * as z from 'zod';
import type { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import type { Role } from '@/lib/model/role';
import { isBookkeeping } from './homes';
import { objectMatcher, Searchable } from './matching';
import { cardOf } from './nodes';
import { scopeOf, wordsOf } from './scope';
import { each, type Work } from '@/lib/model/work';
import type { matchSchema, searchResultsSchema } from './schemas';

export type Match = z.infer<typeof matchSchema>;
export type SearchResults = z.infer<typeof searchResultsSchema>;

const MOST_MATCHES = 30;
/** What people most often come to take down. */
const LIKELIEST_ROLES: Role[] = ['claim', 'composite', 'namespace', 'managed', 'package', 'usage', 'config'];

/** `stuck` has the UIDs of what is stuck. */
export function* search(graph: Graph, text: string, stuck?: ReadonlySet<string>): Work<SearchResults> {
  const searchable = new Searchable(graph);
  const words = wordsOf(text);
  const exact = new Set([...words, ...words.flatMap((word) => word.split('/'))]);
  const wordsBeyondName = (resource: Resource): string[] => {
    const name = searchable.nameOf(resource).toLowerCase();
    return words.filter((word) => !name.includes(word));
  };

  /** A whole name or ID comes first, then a part of a name, and then any other fact. */
  function rankOf(resource: Resource): number {
    const { ref, traits } = resource;
    const isExact = [traits.record?.name ?? ref.name, traits.external?.id].some(
      (name) => name !== undefined && exact.has(name.toLowerCase()),
    );
    const closeness = isExact ? 0 : 1 + Math.min(1, wordsBeyondName(resource).length);
    return closeness * 100 + likelihoodOf(graph, resource);
  }

  function matchOf(resource: Resource): Match {
    const [word] = wordsBeyondName(resource);
    const foundBy = word && searchable.factsOf(resource).find((fact) => fact.toLowerCase().includes(word));
    return { ...cardOf(graph, resource, stuck), ...(foundBy && { foundBy }) };
  }

  const isMatch = objectMatcher(graph, text, searchable);
  const found: { resource: Resource; rank: number }[] = [];
  yield* each(
    scopeOf(graph),
    (resource) => isMatch(resource) && found.push({ resource, rank: rankOf(resource) }),
  );
  found.sort((a, b) => a.rank - b.rank || (a.resource.ref.name < b.resource.ref.name ? -1 : 1));
  return {
    matches: found.slice(0, MOST_MATCHES).map(({ resource }) => matchOf(resource)),
    total: found.length,
  };
}

function likelihoodOf(graph: Graph, resource: Resource): number {
  if (isBookkeeping(graph, resource)) return LIKELIEST_ROLES.length + 1;
  const place = LIKELIEST_ROLES.indexOf(resource.traits.record ? 'claim' : resource.role);
  return place < 0 ? LIKELIEST_ROLES.length : place;
}
