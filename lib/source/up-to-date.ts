import { sleep } from '@/lib/cluster/clock';
import { qualifiedPlural } from '@/lib/model/kind';
import { Problem } from '@/lib/model/problem';
import { hasCluster, type Source } from './source';

const TIMEOUT_MS = 10_000;
/** A probe of a hung watch times out after 31 s, and its kind is then listed again. */
const PROBE_TIMEOUT_MS = 40_000;
const NOT_ANSWERING = 'A watch of the cluster is not answering, so nothing was changed.';
const POLL_MS = 100;

/**
 * Call this before a single change that relies on the graph. It waits for a reconnection, and then throws.
 * A kind that the cluster has stopped serving is not waited for, since the change may be what repairs it.
 */
export async function upToDate(source: Source): Promise<void> {
  if (!hasCluster(source)) return;
  const { clock } = source;
  const startedAt = clock.now();
  let timeoutMs = TIMEOUT_MS;
  for (let reason = whyOutOfDate(source); reason; reason = whyOutOfDate(source)) {
    if (reason === NOT_ANSWERING) timeoutMs = PROBE_TIMEOUT_MS;
    if (clock.now() - startedAt >= timeoutMs)
      throw new Problem('not-ready', reason, 'Try again once it is up to date.');
    await sleep(clock, POLL_MS);
  }
}

function whyOutOfDate({ graph, watchHealth }: Source): string | undefined {
  const stale = graph.catalog.entries().find(({ state, isUnserved }) => state === 'stale' && !isUnserved);
  if (stale) {
    const missed = `Changes to ${qualifiedPlural(stale.kind)} are not reaching Teardown`;
    return `${missed}, so nothing was changed. ${stale.reason ?? ''}`.trim();
  }
  if (watchHealth && !watchHealth.check()) return NOT_ANSWERING;
  return undefined;
}
