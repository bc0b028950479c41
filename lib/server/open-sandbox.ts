import { realClock } from '@/lib/cluster/clock';
import type { Ecosystems } from '@/lib/model/ecosystems';
import type { Witness } from '@/lib/run/witness';
import { startSandbox } from '@/lib/sandbox/demo';
import { WatchedSource } from '@/lib/source/watched-source';
import { openSource } from './open-source';
import type { OpenSource } from './opened';

/** A fresh sandbox, behind the same source, planner and executor as a live cluster. */
export async function openSandbox(ecosystems?: Ecosystems, witness?: Witness): Promise<OpenSource> {
  const sandbox = await startSandbox();
  const source = await WatchedSource.open(sandbox.cluster, realClock, { ecosystems });
  await source.synced;
  const opened = openSource('sandbox', 'sandbox', source, { witness });
  return {
    ...opened,
    async close() {
      await opened.close();
      sandbox.stop();
    },
  };
}
