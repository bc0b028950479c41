import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom } from '@/lib/graph/neighbours';
import { holds, isTerminating, type Resource } from '@/lib/model/resource';
import { SNAPSHOT, specOf, statusOf } from './fields';

const BOUND = 'snapshot.storage.kubernetes.io/volumesnapshot-bound-protection';
const AS_SOURCE = 'snapshot.storage.kubernetes.io/pvc-as-source-protection';

export const forContent: WaitReader = (waiter, { graph }) =>
  (holds(waiter, BOUND) ? objectsFrom(graph, waiter, 'binds') : [])
    .filter(isTerminating)
    .map((on) => ({ waiter, on, finalizer: BOUND, note: 'waits for its content to be deleted' }));

export function unreadySnapshotsOf(graph: Graph, claim: Resource): Resource[] {
  if (!holds(claim, AS_SOURCE)) return [];
  const { name, namespace } = claim.ref;
  return graph
    .all(by.type(SNAPSHOT))
    .filter(
      (one) =>
        one.ref.namespace === namespace && specOf(one).sourceClaim === name && !statusOf(one).readyToUse,
    );
}

/** A snapshot that is being taken is to blame only once it has failed, or has had its time. */
export const forSnapshots: WaitReader = (waiter, { graph, reports, timing }) =>
  unreadySnapshotsOf(graph, waiter).map((on) => {
    const isStuck =
      reports.complaintsAbout(on).length > 0 ||
      timing.hasStalled(on.metadata.creationTimestamp, PATIENCE.cloud);
    return {
      waiter,
      on,
      finalizer: isStuck ? AS_SOURCE : undefined,
      note: 'is held until its snapshot is ready',
    };
  });
