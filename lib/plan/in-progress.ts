import type { Graph } from '@/lib/graph/graph';
import { cascades, isWantedBy, managedBy, managersOf, restorersOf } from '@/lib/graph/managers';
import { releaseOf, uninstallerOf, type Release } from '@/lib/graph/releases';
import { deploysHere } from '@/lib/model/manager';
import { isTerminating, type Resource } from '@/lib/model/resource';
import type { Reach } from './reach';

/** A sync or an upgrade that has begun goes on applying objects, whatever is deleted meanwhile. */

export function isSyncing(manager: Resource): boolean {
  return manager.traits.manager?.isSyncing?.(manager) ?? false;
}

/** The managers whose sync may apply this object again or, if it is one of them, add to what it prunes. */
export function syncingOver(graph: Graph, object: Resource): Resource[] {
  const above = managersOf(graph, object).filter(
    (manager) => isSyncing(manager) && (isTerminating(manager) || isWantedBy(manager, object)),
  );
  return isSyncing(object) && cascades(object) && deploysHere(object) ? [...above, object] : above;
}

/** The run suspends this manager, and a suspension holds only once the sync has ended. */
export function isWaitedOut(graph: Graph, reach: Reach, manager: Resource): boolean {
  return managedBy(graph, manager).some(
    (object) => reach.has(object.ref.uid) && restorersOf(graph, object).includes(manager),
  );
}

/** The release that this object is part of, if an operation on that has not ended. */
export function pendingReleaseOf(graph: Graph, object: Resource): Release | undefined {
  const release = releaseOf(graph, object);
  if (!release?.record.traits.record?.isPending) return undefined;
  return uninstallerOf(graph, release).removes(object) ? release : undefined;
}
