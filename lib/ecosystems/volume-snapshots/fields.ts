import { defineFields, flag, maybe, pointer, text } from '@/lib/model/fields';
import { isRecord } from '@/lib/model/kube-object';

export const SNAPSHOT = 'VolumeSnapshot.snapshot.storage.k8s.io';

export const { fields, specOf, statusOf } = defineFields({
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
