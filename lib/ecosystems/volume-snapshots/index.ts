import { endOf, findNamed, resolve, type RelationReader } from '@/lib/graph/lookup';
import { defineFields, maybe, pointer, text } from '@/lib/model/fields';
import { typeKey } from '@/lib/model/ref';
import type { Ecosystem } from '../ecosystem';

const { fields, specOf, statusOf } = defineFields({
  spec: { volumeSnapshotRef: maybe(pointer), deletionPolicy: text },
  status: { boundVolumeSnapshotContentName: text },
});

/** A VolumeSnapshot takes its content along by the content's policy, as a claim takes its volume. */
const binds: RelationReader = (snapshot, lookup) => {
  const name = statusOf(snapshot).boundVolumeSnapshotContentName;
  if (!name || typeKey(snapshot) !== 'VolumeSnapshot.snapshot.storage.k8s.io') return [];
  const content = { apiVersion: snapshot.apiVersion, kind: 'VolumeSnapshotContent', name };
  // The snapshot controller leaves a content alone unless that points back.
  const { ref, metadata } = snapshot;
  const {
    uid = metadata.uid,
    name: holder = ref.name,
    namespace = ref.namespace,
  } = specOf(findNamed(content, lookup)).volumeSnapshotRef ?? {};
  if (uid !== metadata.uid || holder !== ref.name || namespace !== ref.namespace) return [];
  return [{ relation: 'binds', from: endOf(snapshot), to: resolve(content, lookup) }];
};

export const volumeSnapshots: Ecosystem = { name: 'volume-snapshots', fields, relations: [binds] };
