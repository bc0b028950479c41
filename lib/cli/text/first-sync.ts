import { createLogUpdate } from 'log-update';
import type { Source } from '@/lib/source/source';
import { safe } from '../terminal';

const REDRAW_MS = 500;

/** Waits for the first sync. That takes a while in a large cluster, so a terminal is shown how far it has got. */
export async function untilSynced({ synced, graph, identity }: Source): Promise<void> {
  if (!process.stderr.isTTY) return synced;
  const line = createLogUpdate(process.stderr, { showCursor: true });
  const timer = setInterval(() => {
    const kinds = graph.catalog.entries();
    const done = kinds.filter(({ state }) => state !== 'loading').length;
    line(`Reading ${safe(identity.name)}: ${done} of ${kinds.length} kinds`);
  }, REDRAW_MS);
  try {
    await synced;
  } finally {
    clearInterval(timer);
    line.clear();
  }
}
