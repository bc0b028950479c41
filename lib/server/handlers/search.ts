import { stuckIn } from '@/lib/view/question';
import { search, type SearchResults } from '@/lib/view/search';
import type { Call } from '../route';
import { findingsSoFar } from './graph';
import { resultOf } from '@/lib/cluster/in-slices';

export async function searchResources({ opened, query }: Call<'searchResources'>): Promise<SearchResults> {
  const findings = await findingsSoFar(opened);
  const { graph } = opened.source;
  return resultOf(search(graph, query.q, stuckIn(graph, findings)));
}
