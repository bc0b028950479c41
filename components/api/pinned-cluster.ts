import type { SourceInfo } from '@/lib/server/api-types';

/** What a tab was opened on. It is kept through a reload, since signing in again after a restart is one. */
export interface PinnedCluster {
  id: string;
  name: string;
  type: SourceInfo['type'];
}

/** `source` is the parameter of the URL, which the default source does not have. */
function keyOf(source: string | null): string {
  return `cluster:${source ?? ''}`;
}

export function pinnedCluster(source: string | null): PinnedCluster | undefined {
  const json = sessionStorage.getItem(keyOf(source));
  return json === null ? undefined : (JSON.parse(json) as PinnedCluster);
}

export function pinCluster(source: string | null, { cluster: { id, name }, type }: SourceInfo): void {
  sessionStorage.setItem(keyOf(source), JSON.stringify({ id, name, type } satisfies PinnedCluster));
}
