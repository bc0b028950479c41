import { FileStore } from '@/lib/run/file-store';
import { fileJournal, type RemedyJournal } from '@/lib/run/remedies/journal';
import type { RunStore } from '@/lib/run/store';
import { FileSnapshotStore } from '@/lib/snapshot/file-store';
import type { SnapshotStore } from '@/lib/snapshot/store';
import { folderSignOuts } from './folder-sign-outs';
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
    runs: new FileStore(folder),
    snapshots: new FileSnapshotStore(folder),
    remedies: fileJournal(folder),
    openSignOuts: () => folderSignOuts(folder),
    isShared: false,
    close: () => undefined,
  };
}
