import { CLUSTER_HEADER } from '@/lib/model/cluster-header';
import { Problem } from '@/lib/model/problem';
import type { OpenSource } from './opened';

/** A page outlives its server, which can come back at the same address on another cluster. */
export function refuseOtherCluster(request: Request, { source: { identity } }: OpenSource): void {
  const intended = request.headers.get(CLUSTER_HEADER);
  if (intended === null || intended === encodeURIComponent(identity.id)) return;
  throw new Problem(
    'conflict',
    `This was meant for another cluster than ${identity.name}, which the server is on now.`,
    'Nothing was changed.',
  );
}
