import { defineFields, flag, maybe, pointer, text } from '@/lib/model/fields';
import { isRecord } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';

export const SNAPSHOT = 'VolumeSnapshot.snapshot.storage.k8s.io';
export const BEING_CREATED = 'snapshot.storage.kubernetes.io/volumesnapshot-being-created';
export const BEING_DELETED = 'snapshot.storage.kubernetes.io/volumesnapshot-being-deleted';

export const { fields, specOf, statusOf } = defineFields({
  annotations: [BEING_CREATED, BEING_DELETED],
  spec: {
    volumeSnapshotRef: maybe(pointer),
    deletionPolicy: text,
    /** Not a field of the object: a VolumeSnapshot's `source.persistentVolumeClaimName`. */
    sourceClaim: text,
  },
  status: { boundVolumeSnapshotContentName: text, readyToUse: flag },
  digest(object) {
    const { kind, spec } = object;
    if (kind !== 'VolumeSnapshot' || !isRecord(spec) || !isRecord(spec.source)) return object;
    return { ...object, spec: { ...spec, sourceClaim: spec.source.persistentVolumeClaimName } };
  },
});

/** The VolumeSnapshot that a content points back to. */
export function snapshotOf(content: Resource): Ref | undefined {
  const { name, namespace } = specOf(content).volumeSnapshotRef ?? {};
  return name ? { apiVersion: content.apiVersion, kind: 'VolumeSnapshot', name, namespace } : undefined;
}
