import { withRules } from '@/lib/ecosystems';
import type { Rule } from '@/lib/ecosystems/rules/schema';
import { Catalog } from '@/lib/graph/catalog';
import { ExcerptCatalog } from '@/lib/graph/excerpt';
import { Graph } from '@/lib/graph/graph';
import { userRulesOf } from '@/lib/graph/knowledge';
import type { Resource } from '@/lib/model/resource';
import type { Work } from '@/lib/model/work';

/** Takes a graph to another thread, which works out the traits and the edges again. */

const RESOURCES_PER_MESSAGE = 200;

type WithoutTraits = Omit<Resource, 'traits'>;

export interface GraphHeading {
  rules: unknown[];
  /** Every field of the catalog but its aliases. */
  catalog: Partial<ExcerptCatalog>;
  aliases: [string, WithoutTraits[]][];
  size: number;
}

/**
 * Posts a heading, and then lists of resources. All is of the graph as it is at the first step, whatever happens to
 * it in the pauses, because a Resource is never changed in place.
 */
export function* sendGraph(graph: Graph, post: (message: GraphHeading | WithoutTraits[]) => void): Work {
  const resources = [...graph.resources()];
  const { aliases, ...catalog } = graph.catalog;
  post({
    rules: userRulesOf(graph.ecosystems),
    catalog,
    aliases: [...aliases].map(([uid, others]) => [uid, others.map(withoutTraits)]),
    size: resources.length,
  });
  for (let start = 0; start < resources.length; start += RESOURCES_PER_MESSAGE) {
    yield;
    post(resources.slice(start, start + RESOURCES_PER_MESSAGE).map(withoutTraits));
  }
}

export async function receiveGraph(next: () => Promise<unknown>): Promise<Graph> {
  const { rules, catalog, aliases, size } = (await next()) as GraphHeading;
  const ecosystems = withRules(rules as Rule[]);
  const restore = (resource: WithoutTraits): Resource => ecosystems.withTraits(resource, resource);
  const empty = catalog.excerpt ? new ExcerptCatalog(catalog.excerpt, false) : new Catalog();
  const graph = new Graph(ecosystems, Object.assign(empty, catalog));
  for (const [uid, others] of aliases) graph.catalog.aliases.set(uid, others.map(restore));
  while (graph.size < size) for (const one of (await next()) as WithoutTraits[]) graph.upsert(restore(one));
  return graph;
}

function withoutTraits({ traits, ...rest }: Resource): WithoutTraits {
  return rest;
}
