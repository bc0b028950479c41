import { isSameJson } from '@/lib/model/same-json';
import type { Source } from '@/lib/source/source';
import { statusOf, type SourceStatus } from '@/lib/source/source-status';

/** On a busy cluster the number of objects is always changing, and that alone is not worth a write to every reader. */
const RECOUNT_MS = 1000;

/** Tells of each change to a source's status. */
export class StatusFeed {
  latest: SourceStatus;
  private nextRecount?: NodeJS.Timeout;

  constructor(
    private readonly source: Source,
    private readonly tell: (status: SourceStatus) => void,
  ) {
    this.latest = statusOf(source);
  }

  refresh(): void {
    const status = statusOf(this.source);
    if (isSameJson(status, this.latest)) return;
    const isOnlyRecounted = isSameJson(status, { ...this.latest, objects: status.objects });
    if (isOnlyRecounted && this.source.isSynced && this.nextRecount) return;
    this.latest = status;
    this.nextRecount ??= setTimeout(() => this.recount(), RECOUNT_MS);
    this.tell(status);
  }

  close(): void {
    clearTimeout(this.nextRecount);
  }

  private recount(): void {
    this.nextRecount = undefined;
    this.refresh();
  }
}
