import { caveatsOf } from '@/lib/graph/caveats';
import type { FindingsResponse } from '../api-types';
import type { RouteContext } from '../route';
import type { SeenSource } from '../sight/seen-source';

/** For the whole source, or only for the objects named by `uid` parameters and all below them. */
export function getFindings({ opened, query }: RouteContext): Promise<FindingsResponse> {
  return findingsResponse(opened, query.has('uid') ? query.getAll('uid') : undefined);
}

export async function findingsResponse(opened: SeenSource, uids?: string[]): Promise<FindingsResponse> {
  const findings = await opened.findings(uids);
  const { graph } = await opened.lookAgain();
  const hidden = opened.isPartial ? ['What you may not list is left out.'] : [];
  return { findings, caveats: [...caveatsOf(graph), ...hidden] };
}
