import type { KubeObject } from '@/lib/model/kube-object';
import { isOn, serviceKindOf, settingsOf } from './settings';

/** `unnamed`: one is wanted and has no name, so the delete fails. */
export const FINAL_SNAPSHOTS = ['taken', 'skipped', 'unnamed'] as const;
type FinalSnapshot = (typeof FINAL_SNAPSHOTS)[number];

const NAMES = ['finalSnapshotIdentifier', 'finalDBSnapshotIdentifier', 'finalSnapshotName'];
const SKIPS = ['skipFinalSnapshot', 'skipFinalSnapshotBeforeDeletion'];
const TAKES = ['finalSnapshot', 'createSnapshotBeforeDestroy', 'settings.finalBackupConfig.enabled'];

/** These have no switch. They take a snapshot if it has a name. */
const BY_NAME_ALONE = ['elasticache/Cluster', 'elasticache/ReplicationGroup', 'memorydb/Cluster'];

/** Whether the cloud copies the data before it deletes it, if the object says. */
export function finalSnapshotOf(object: KubeObject): FinalSnapshot | undefined {
  const settings = (parameters: string[]): ReturnType<typeof settingsOf> =>
    parameters.flatMap((parameter) => settingsOf(object, parameter));
  const kind = serviceKindOf(object);
  // It has the switch, but the data is its cluster's.
  if (kind === 'neptune/ClusterInstance') return undefined;
  const skips = settings([...SKIPS, 'skipFinalBackup']);
  if (skips.some(isOn)) return 'skipped';
  if (settings(NAMES).some(({ value }) => value !== '')) return 'taken';
  if (skips.length > 0) return settings(SKIPS).length > 0 ? 'unnamed' : 'taken';
  const takes = settings(TAKES);
  if (takes.length > 0) return takes.every(isOn) ? 'taken' : 'skipped';
  return BY_NAME_ALONE.includes(kind) ? 'skipped' : undefined;
}
