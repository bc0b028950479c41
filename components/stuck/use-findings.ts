import type { Finding } from '@/lib/diagnose/finding';
import type { FindingsResponse } from '@/lib/server/api-types';
import type { RequestError } from '../api/request';
import { useApi } from '../api/use-api';
import { POLL_MS, useTopic } from '../api/use-topic';

/** What is stuck and why, the most useful first: in the whole source, or only for the UIDs in `targets`. */
export function useFindings(targets?: string[]): Partial<FindingsResponse> & { error?: RequestError } {
  const whole = useTopic<FindingsResponse>(targets ? undefined : 'findings');
  const config = { params: { uid: targets }, refreshInterval: POLL_MS, keepPreviousData: true };
  const part = useApi<FindingsResponse>(targets && 'findings', config);
  const { data, error } = targets ? part : whole;
  return { ...data, error };
}

/** The findings that hold up any of these objects. */
export function holdingUp(findings: Finding[] | undefined, uids: ReadonlySet<string>): Finding[] {
  return (findings ?? []).filter(({ affected }) =>
    affected.some(({ uid }) => uid !== undefined && uids.has(uid)),
  );
}
