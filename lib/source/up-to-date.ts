import { sleep } from '@/lib/cluster/clock';
import { qualifiedPlural } from '@/lib/model/kind';
import { Problem } from '@/lib/model/problem';
import { hasCluster, type Source } from './source';

const PATIENCE_MS = 10_000;
/** A watch that does not answer a call is given up after 31 s, and its kind is then listed. */
const PATIENCE_WITH_A_CALL_MS = 40_000;
const NOT_ANSWERING = 'A watch of the cluster is not answering, so nothing was changed.';
const LOOK_EVERY_MS = 100;

/**
 * For a single act that rests on the graph. It sits out a reconnection, and refuses after that.
 * A kind that the cluster has stopped serving is not waited for, since the act may be what mends it.
 */
export async function upToDate(source: Source): Promise<void> {
  if (!hasCluster(source)) return;
  const { clock } = source;
  const startedAt = clock.now();
  let patienceMs = PATIENCE_MS;
  for (let doubt = doubtAbout(source); doubt; doubt = doubtAbout(source)) {
    if (doubt === NOT_ANSWERING) patienceMs = PATIENCE_WITH_A_CALL_MS;
    if (clock.now() - startedAt >= patienceMs)
      throw new Problem('not-ready', doubt, 'Try again once it is up to date.');
    await sleep(clock, LOOK_EVERY_MS);
  }
}

function doubtAbout({ graph, rollCall }: Source): string | undefined {
  const stale = graph.catalog.entries().find(({ state, isUnserved }) => state === 'stale' && !isUnserved);
  if (stale) {
    const missed = `Changes to ${qualifiedPlural(stale.kind)} are not reaching Teardown`;
    return `${missed}, so nothing was changed. ${stale.reason ?? ''}`.trim();
  }
  if (rollCall && !rollCall.take()) return NOT_ANSWERING;
  return undefined;
}
