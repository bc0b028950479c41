import { Problem } from '@/lib/model/problem';
import { detailsOf, type ResourceDetails } from '@/lib/view/details';
import { impactOf } from '@/lib/view/impact';
import { stuckIn } from '@/lib/view/question';
import type { Call } from '../route';
import { findingsSoFar } from './graph';
import { resultOf } from '@/lib/cluster/in-slices';

export async function getResource({ opened, query }: Call<'getResource'>): Promise<ResourceDetails> {
  const { uid, limit } = query;
  const findings = await findingsSoFar(opened);
  const { graph } = opened.source;
  const resource = graph.get(uid);
  if (!resource) throw new Problem('not-found', 'No object has this UID.', 'It may have been deleted.');
  const options = { limit, stuck: stuckIn(graph, findings) };
  const details = await resultOf(detailsOf(graph, resource, options));
  return { ...details, impact: await resultOf(impactOf(graph, resource, options)) };
}
