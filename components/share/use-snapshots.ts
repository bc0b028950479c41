import type { SnapshotsResponse } from '@/lib/server/api-types';
import type { RequestError } from '../api/request';
import { useApi } from '../api/use-api';

interface Snapshots extends Partial<SnapshotsResponse> {
  error?: RequestError;
  refresh: () => Promise<unknown>;
}

/** The snapshots that this server keeps, the newest first, whatever source the page is on. */
export function useSnapshots(): Snapshots {
  const { data, error, mutate } = useApi<SnapshotsResponse>('snapshots', { params: { source: undefined } });
  return { ...data, error, refresh: mutate };
}
