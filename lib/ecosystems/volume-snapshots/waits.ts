import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { finalizersOf, holds, isTerminating, type Resource } from '@/lib/model/resource';
import { typeKey } from '@/lib/model/ref';
import { pendingCopiesOf } from '../kubernetes/waits';
import { SNAPSHOT, specOf, statusOf } from './fields';

const BOUND = 'snapshot.storage.kubernetes.io/volumesnapshot-bound-protection';
export const CONTENT_BOUND = 'snapshot.storage.kubernetes.io/volumesnapshotcontent-bound-protection';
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

/** A content that is deleted by itself stays for as long as its VolumeSnapshot does. */
export const forBoundSnapshot: WaitReader = (waiter, { graph }) =>
  (holds(waiter, CONTENT_BOUND) ? objectsTo(graph, waiter, 'binds') : [])
    .filter((on) => !isTerminating(on))
    .map((on) => ({
      waiter,
      on,
      finalizer: CONTENT_BOUND,
      note: 'is held while a VolumeSnapshot is bound to it',
    }));

export function restoresOf(graph: Graph, snapshot: Resource): Resource[] {
  return typeKey(snapshot) === SNAPSHOT && isTerminating(snapshot) ? pendingCopiesOf(graph, snapshot) : [];
}

/** A restore is to blame only once it has failed, or has had its time. */
export const forRestores: WaitReader = (waiter, { graph, reports, timing }) =>
  restoresOf(graph, waiter).map((on) => {
    const isStuck = timing.hasStalled(
      waiter.metadata.deletionTimestamp,
      reports.errorOf(on) ? PATIENCE.drain : PATIENCE.cloud,
    );
    const held = finalizersOf(waiter);
    const finalizer = held.find((one) => one.endsWith('as-source-protection')) ?? held[0];
    return {
      waiter,
      on,
      finalizer: isStuck ? finalizer : undefined,
      note: 'is held while a claim is restored from it',
    };
  });
