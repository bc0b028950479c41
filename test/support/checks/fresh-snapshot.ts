import { setTimeout as delay } from 'node:timers/promises';
import { SHIPPED } from '@/lib/ecosystems';
import type { Snapshot } from '@/lib/snapshot/snapshot';
import type { ControlPlane } from '../control-plane';
import { expectFreshGraph, type Comparison } from './fresh-graph';

/** The graph of another process is compared with a fresh list through its snapshots. */

function graphIn({ objects }: Snapshot) {
  const resources = objects.map((object) => SHIPPED.toResource(object));
  return { resources: () => resources.values() };
}

/** For a server, which is asked again for as long as its watches may lag. */
export async function expectFreshServer(
  plane: ControlPlane,
  takeSnapshot: () => Promise<Snapshot>,
  comparison: Comparison,
) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await expectFreshGraph(plane, graphIn(await takeSnapshot()), { ...comparison, patienceMs: 0 });
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(250);
    }
  }
}

/** For a command that has ended. Controllers go on writing to what it left, so only the UIDs can agree. */
export function expectFreshSnapshot(plane: ControlPlane, snapshot: Snapshot, prefix: string) {
  const kinds = ({ kind }) => kind !== 'Event';
  return expectFreshGraph(plane, graphIn(snapshot), { prefix, kinds, byUidOnly: true });
}
