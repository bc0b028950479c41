import { refreshesFinished } from '@/lib/cluster/kube/oidc-token';
import { messageOf } from '@/lib/model/problem';
import type { App } from '@/lib/server/app';
import { EXIT } from '../exit';
import { formatReport } from '../text/run';
import { print, safe, tell } from '../terminal';

/** A cluster that does not answer must not keep the server from stopping. Each intent is already stored. */
const LONGEST_SHUTDOWN_MS = 10_000;

/** Stops the runs with their pauses in place, says how to go on with them, and ends the process. */
export async function shutDown(
  { sources, state }: Pick<App, 'sources' | 'state'>,
  streams: AbortController,
  signal: NodeJS.Signals,
): Promise<void> {
  setTimeout(() => giveUp('the cluster did not answer in time'), LONGEST_SHUTDOWN_MS);
  try {
    // Kubernetes stops a Pod to replace it, and only a person at a terminal means the runs too.
    if (state.isShared && signal !== 'SIGINT') await sources.get().teardowns.handOver();
    const interrupted = await sources.interrupt();
    // The sandbox goes with the process, and leaves nothing to resume.
    for (const run of sources.get().type === 'sandbox' ? [] : interrupted)
      print(formatReport(run, `Start Teardown again, and resume or cancel it at /runs/${run.id}.`));
    streams.abort();
    await sources.close();
    state.close();
    await refreshesFinished();
  } catch (error) {
    giveUp(messageOf(error));
  }
  // Next.js would wait for every browser to hang up.
  process.exit(EXIT.done);
}

function giveUp(reason: string): never {
  tell(`error: Teardown could not stop in good order: ${safe(reason)}.`);
  tell('Start it again, and look at /runs for any run to resume or cancel.');
  process.exit(EXIT.error);
}
