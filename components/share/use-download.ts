import type { SnapshotOptions } from '@/lib/snapshot/take';
import { useAction, type Action } from '../api/use-action';
import { useApiUrl } from '../api/use-api';
import { saveFile } from '../export/save-file';

/** Saves a source as a snapshot file.  */
export function useDownload(source: string): Action<[SnapshotOptions?]> {
  const url = useApiUrl()('snapshot', { source });
  return useAction((options: SnapshotOptions = {}) =>
    saveFile(url, { method: 'POST', body: JSON.stringify(options) }),
  );
}
