import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import { waitsForDefined } from '@/lib/diagnose/waits/sweeps';
import type { WaitReader } from '@/lib/diagnose/waits/wait';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { FINALIZER } from '@/lib/model/marks';
import { typeKey } from '@/lib/model/ref';
import { finalizersOf, holds, isTerminating, type Resource } from '@/lib/model/resource';
import { specOf, statusOf } from './fields';
import { attachmentsOf, attachmentsOn, drainOf, podsOn, storageOf } from './nodes';

/** Any Pod that was given a node holds the claim, even after it has finished. */
export const forPods: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.volumeClaim)) return [];
  // An ephemeral volume's claim is owned by its Pod, which holds it only until it has stopped.
  const owners = objectsTo(graph, waiter, 'owns').filter(
    (one) =>
      typeKey(one.ref) === 'Pod' && waiter.ref.name.startsWith(`${one.ref.name}-`) && !isTerminating(one),
  );
  return [...new Set([...objectsTo(graph, waiter, 'mounts'), ...owners])]
    .filter(({ spec, status }) => spec?.nodeName !== undefined || status?.phase !== 'Pending')
    .map((on) => ({ waiter, on, finalizer: FINALIZER.volumeClaim, note: 'is held while a Pod mounts it' }));
};

const CLONING = 'provisioner.storage.kubernetes.io/cloning-protection';

/** The claims that are still being filled from a claim or a snapshot. */
export function pendingCopiesOf(graph: Graph, source: Resource): Resource[] {
  const { kind, name, namespace } = source.ref;
  return graph.all(by.type('PersistentVolumeClaim')).filter((claim) => {
    const { dataSource } = specOf(claim);
    const isOfIt = claim.ref.namespace === namespace && dataSource?.kind === kind && dataSource.name === name;
    return isOfIt && claim.status?.phase === 'Pending';
  });
}

export function clonesOf(graph: Graph, source: Resource): Resource[] {
  return holds(source, CLONING) ? pendingCopiesOf(graph, source) : [];
}

export const forClones: WaitReader = (waiter, { graph, timing }) => {
  const finalizer = timing.hasStalled(waiter.metadata.deletionTimestamp, PATIENCE.cloud)
    ? CLONING
    : undefined;
  return clonesOf(graph, waiter).map((on) => ({
    waiter,
    on,
    finalizer,
    note: 'is held while it is being cloned',
  }));
};

const DEVICE = 'resource.kubernetes.io/delete-protection';
const ATTRIBUTES = 'kubernetes.io/vac-protection';

/** The Pods that have the devices of a ResourceClaim, or the claims and volumes of a VolumeAttributesClass. */
export function usersOf(graph: Graph, used: Resource): Resource[] {
  if (holds(used, DEVICE))
    return (statusOf(used).reservedFor ?? []).flatMap(({ uid }) => graph.get(uid) ?? []);
  return (holds(used, ATTRIBUTES) ? ['PersistentVolumeClaim', 'PersistentVolume'] : [])
    .flatMap((type) => graph.all(by.type(type)))
    .filter((one) => specOf(one).volumeAttributesClassName === used.ref.name);
}

export const forUsers: WaitReader = (waiter, { graph }) => {
  const finalizer = holds(waiter, DEVICE) ? DEVICE : ATTRIBUTES;
  return usersOf(graph, waiter).map((on) => ({ waiter, on, finalizer, note: 'is held while it is in use' }));
};

export const forVolumeClaim: WaitReader = (waiter, { graph }) => {
  if (!holds(waiter, FINALIZER.volume)) return [];
  return objectsTo(graph, waiter, 'binds').map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.volume,
    note: 'is held while a claim is bound to it',
  }));
};

/** Its claim is gone, and its driver is to delete the disk before the object gets a `deletionTimestamp`. */
export function awaitsReclaim(volume: Resource): boolean {
  const { spec, status } = volume;
  const isReleased = status?.phase === 'Released' || status?.phase === 'Failed';
  return isReleased && spec?.persistentVolumeReclaimPolicy === 'Delete' && !isTerminating(volume);
}

/** A CSI driver neither lets go of a volume nor deletes it while it is attached to a node. */
export const forAttachments: WaitReader = (waiter, { graph, timing }) => {
  const note = 'is held while it is attached to a node';
  if (awaitsReclaim(waiter)) return attachmentsOf(graph, waiter).map((on) => ({ waiter, on, note }));
  const finalizer = finalizersOf(waiter).find((name) => /^external-(attacher|provisioner)\b/.test(name));
  if (!holds(waiter, finalizer) || objectsTo(graph, waiter, 'binds').length > 0) return [];
  // The attachment is deleted a moment after its last Pod, so it is not to blame at once.
  const blamed = timing.hasStalled(waiter.metadata.deletionTimestamp) ? finalizer : undefined;
  return attachmentsOf(graph, waiter).map((on) => ({ waiter, on, finalizer: blamed, note }));
};

/** The Pods go first, and then their volumes are detached. */
export const forDrain: WaitReader = (waiter, evidence) => {
  const drain = drainOf(waiter, evidence);
  if (!drain) return [];
  if (drain.pods.length > 0)
    return drain.pods.map((on) => ({ waiter, on, note: 'waits for its Pods to be evicted', isGuess: true }));
  const { graph, timing } = evidence;
  const { name } = drain.node.ref;
  const inUse = new Set(
    podsOn(graph, name).flatMap((pod) => storageOf(graph, pod).map(({ ref }) => ref.name)),
  );
  // One that is not being deleted by now has been forgotten, as happens when its volume is removed by force.
  const isLate = timing.hasLasted(waiter.metadata.deletionTimestamp, PATIENCE.drain);
  const [finalizer] = isLate ? finalizersOf(waiter) : [];
  return attachmentsOn(graph, name)
    .filter((one) => isTerminating(one) || (isLate && !inUse.has(specOf(one).attachedVolume ?? '')))
    .map((on) => ({ waiter, on, finalizer, note: 'waits for its volumes to be detached', isGuess: true }));
};

export const forContent: WaitReader = (waiter, { graph }) => {
  if (waiter.role !== 'namespace' || !isTerminating(waiter)) return [];
  return objectsFrom(graph, waiter, 'contains').map((on) => ({
    waiter,
    on,
    finalizer: FINALIZER.namespace,
    note: 'waits for its content',
  }));
};

export const forInstances: WaitReader = (waiter, { graph }) =>
  waiter.role === 'crd' ? waitsForDefined(graph, waiter, () => FINALIZER.crd) : [];
