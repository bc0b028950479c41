import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { typeKey } from '@/lib/model/ref';
import { controlLoop, type Tools } from './loop';

const PACE = { delayMs: 10, longestRetryMs: 60_000 };

interface Snapshot {
  spec?: { deletionPolicy?: string; volumeSnapshotRef?: { name?: string; namespace?: string } };
  status?: { boundVolumeSnapshotContentName?: string };
}

/** Once a VolumeSnapshot is gone, deletes the content that points back at it, if that has the policy Delete. */
export function startSnapshotController(tools: Tools): void {
  const { store } = tools.server;
  const remove = controlLoop(tools, PACE, async ({ object }) => {
    await tools.cluster.delete(refOf(object));
  });
  store.onChange(({ after, object }) => {
    const name = (object as Snapshot).status?.boundVolumeSnapshotContentName;
    if (after || !name || typeKey(object) !== 'VolumeSnapshot.snapshot.storage.k8s.io') return;
    const content = store.get({ apiVersion: object.apiVersion, kind: 'VolumeSnapshotContent', name });
    if (content && goesWith(content, object)) remove(content);
  });
}

function goesWith(content: KubeObject, { metadata }: KubeObject): boolean {
  const { deletionPolicy, volumeSnapshotRef: holder } = (content as Snapshot).spec ?? {};
  return (
    deletionPolicy === 'Delete' && holder?.name === metadata.name && holder.namespace === metadata.namespace
  );
}
