import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { nameKey, type Ref } from '@/lib/model/ref';
import { BUILT_IN, isOfKind, refTo } from '../../kinds';
import { isTerminating, nameRefOf } from '../../objects';
import { VOLUME_CLAIM_FINALIZER, VOLUME_FINALIZER } from '../lifecycle';
import { controlLoop, type Tools } from './loop';
import { startSnapshotController } from './snapshot-controller';

const PACE = { delayMs: 10, longestRetryMs: 60_000 };

interface Storage {
  spec?: {
    volumes?: { persistentVolumeClaim?: { claimName: string } }[];
    volumeName?: string;
    persistentVolumeReclaimPolicy?: string;
  };
  status?: { phase?: string };
}

function claimsMountedBy(object: KubeObject): Ref[] {
  if (!isOfKind(object, BUILT_IN.pod)) return [];
  return ((object as Storage).spec?.volumes ?? []).flatMap(({ persistentVolumeClaim: mount }) =>
    mount ? [refTo(BUILT_IN.volumeClaim, mount.claimName, object.metadata.namespace)] : [],
  );
}

/** A claim is held while a Pod mounts it, and a volume while it is bound. Every Pod counts as scheduled. */
export function startVolumeController(tools: Tools): void {
  startSnapshotController(tools);
  const { store } = tools.server;
  const podsMounting = store.indexBy((object) => claimsMountedBy(object).map(nameKey));

  const unprotect = controlLoop(tools, PACE, async (draft) => {
    if (isOfKind(draft.object, BUILT_IN.volume)) {
      if ((draft.object as Storage).status?.phase !== 'Bound') await draft.removeFinalizer(VOLUME_FINALIZER);
    } else if (podsMounting(nameKey(nameRefOf(draft.object))).length === 0) {
      await draft.removeFinalizer(VOLUME_CLAIM_FINALIZER);
    }
  });
  const reclaim = controlLoop(tools, PACE, async (draft) => {
    await draft.patch({ status: { phase: 'Released' } }, 'status');
    const policy = (draft.object as Storage).spec?.persistentVolumeReclaimPolicy;
    if (policy === 'Delete') await tools.cluster.delete(refOf(draft.object));
  });

  store.onChange(({ after, object }) => {
    const isClaim = isOfKind(object, BUILT_IN.volumeClaim);
    if (after) {
      if (isTerminating(after) && (isClaim || isOfKind(after, BUILT_IN.volume))) unprotect(after);
      return;
    }
    for (const claim of claimsMountedBy(object).map((ref) => store.get(ref))) {
      if (claim && isTerminating(claim)) unprotect(claim);
    }
    const volumeName = isClaim ? (object as Storage).spec?.volumeName : undefined;
    const volume = volumeName && store.get(refTo(BUILT_IN.volume, volumeName));
    if (volume) reclaim(volume);
  });
}
