import type { RemedyJournal } from '@/lib/run/remedies/journal';
import type { RunStore } from '@/lib/run/store';
import type { SnapshotStore } from '@/lib/snapshot/store';
import { folderRemedies } from './folder-remedies';
import { FolderRuns } from './folder-runs';
import { folderSignOuts } from './folder-sign-outs';
import { FolderSnapshots } from './folder-snapshots';
import type { SignOuts } from './sign-outs';
import { stateDir } from './state-dir';

/** All that outlives the process. One serves every source that the process opens. */
export interface State {
  runs: RunStore;
  snapshots: SnapshotStore;
  remedies: RemedyJournal;
  /** Only a server with a sign-in has any. */
  openSignOuts(): Promise<SignOuts>;
  /** Whether other replicas work from it too. */
  isShared: boolean;
  /** How long runs and snapshots are kept, unless that is for ever. */
  retentionMs?: number;
  close(): void;
}

export function folderState(folder = stateDir()): State {
  return {
    runs: new FolderRuns(folder),
    snapshots: new FolderSnapshots(folder),
    remedies: folderRemedies(folder),
    openSignOuts: () => folderSignOuts(folder),
    isShared: false,
    close: () => undefined,
  };
}
