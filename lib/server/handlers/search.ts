import * as z from 'zod';
import { search, type SearchResults } from '@/lib/view/search';
import { parseInput, type RouteContext } from '../route';

const searchRequest = z.object({ q: z.string().max(500) });

export function searchResources({ opened, query }: RouteContext): SearchResults {
  const { q } = parseInput(searchRequest, { q: query.get('q') ?? '' });
  return search(opened.source.graph, q);
}
