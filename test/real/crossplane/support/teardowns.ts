import { realClock } from '@/lib/cluster/clock';
import { openSource } from '@/lib/server/open-source';
import { WatchedSource } from '@/lib/source/watched-source';
import { connectTo, settings } from '../../support/settings';

/** What the dashboard plans and runs with, once it has read the cluster. */
export async function openTeardowns() {
  const source = await WatchedSource.open(connectTo(settings.kubeconfig), realClock);
  await source.synced;
  return openSource('test', 'live', source);
}
