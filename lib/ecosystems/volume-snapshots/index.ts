import { endOf, findNamed, resolve, type RelationReader } from '@/lib/graph/lookup';
import { typeKey } from '@/lib/model/ref';
import { isTerminating } from '@/lib/model/resource';
import type { Ecosystem } from '../ecosystem';
import { causes } from './causes';
import { fields, SNAPSHOT, snapshotOf, specOf, statusOf } from './fields';
import {
  forBoundSnapshot,
  forContent,
  forRestores,
  forSnapshots,
  restoresOf,
  unreadySnapshotsOf,
} from './waits';

/** A VolumeSnapshot takes its content along by the content's policy, as a claim takes its volume. */
const binds: RelationReader = (snapshot, lookup) => {
  const name = statusOf(snapshot).boundVolumeSnapshotContentName;
  if (!name || typeKey(snapshot) !== SNAPSHOT) return [];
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

export const volumeSnapshots: Ecosystem = {
  name: 'volume-snapshots',
  fields,
  relations: [binds],
  emptying: {
    provisions: ({ ref }) => typeKey(ref) === SNAPSHOT,
    isReclaimable: ({ ref }) => typeKey(ref) === 'VolumeSnapshotContent.snapshot.storage.k8s.io',
  },
  waits: [forContent, forSnapshots, forBoundSnapshot, forRestores],
  causes,
  evidenceOf: (resource, { graph }) => [
    ...[...unreadySnapshotsOf(graph, resource), ...restoresOf(graph, resource)].map(({ ref }) => ref),
    ...(isTerminating(resource) ? [snapshotOf(resource) ?? []].flat() : []),
  ],
};
