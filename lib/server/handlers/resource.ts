import * as z from 'zod';
import { Problem } from '@/lib/model/problem';
import { detailsOf, type ResourceDetails } from '@/lib/view/details';
import { parseInput, type RouteContext } from '../route';

// In the query and not the path, because an object from a manifest has its name, slashes and all, for a UID.
const resourceRequest = z.object({ uid: z.string().min(1) });

export function getResource({ opened, query }: RouteContext): ResourceDetails {
  const { uid } = parseInput(resourceRequest, { uid: query.get('uid') });
  const { graph } = opened.source;
  const resource = graph.get(uid);
  if (!resource) throw new Problem('not-found', 'No object has this UID.', 'It may have been deleted.');
  return detailsOf(graph, resource);
}
