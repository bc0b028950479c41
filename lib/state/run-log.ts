import { isApiError, isConflict, isTransient } from '@/lib/cluster/api-error';
import { backOff, sleep } from '@/lib/cluster/clock';
import { resultOf } from '@/lib/cluster/in-slices';
import { refOf } from '@/lib/model/kube-object';
import type { RunEvent } from '@/lib/run/events';
import { statusAfter } from '@/lib/run/history';
import { formatLines } from '@/lib/run/journal/lines';
import { isOpen } from '@/lib/run/run';
import { noLongerWriter } from '@/lib/run/store';
import { EMPTY_HEAD, signatureOf, signHead } from './head';
import { nameOf, type Key } from './keys';
import type { Found } from './records';
import type { Storage } from './storage';

/**
 * Appends to one run's record. Each append replaces the very head that this writer last saw, so once a
 * successor has written, this one cannot, whatever it believes about its Lease. Nothing is sent to the
 * cluster before its intent is appended, so that also ends its deleting.
 */
export class RunLog {
  constructor(
    private readonly storage: Storage,
    private readonly key: Key,
    private readonly lost: AbortSignal,
    private current: Found | undefined,
  ) {}

  /** Rides out a restart of the API server, for as long as the Lease lasts. */
  async append(events: readonly RunEvent[]): Promise<void> {
    const { home, records } = this.storage;
    for (let attempt = 1; !this.lost.aborted; attempt += 1) {
      try {
        await unlessAborted(this.write(events), this.lost);
        return;
      } catch (error) {
        if (!isTransient(error) && error !== ABORTED) throw records.notWritten(this.key, error);
        await sleep(home.clock, backOff(attempt, 100, 1000), this.lost);
      }
    }
    throw noLongerWriter(this.key.id);
  }

  private async write(events: readonly RunEvent[]): Promise<void> {
    const { home, inventory, records } = this.storage;
    const before = (this.current ??= await this.begin());
    const { uid } = before.object.metadata;
    const lines = await resultOf(formatLines(events), { clock: home.clock });
    const head = await records.extend(this.key, { ...before.head, uid }, lines);
    const data = signHead(home, this.key, head);
    // From then on the API server refuses an earlier head, so a cancel cannot be rolled back.
    const immutable = !isOpen(statusAfter(events));
    let { object } = before;
    while (signatureOf(object) !== data.signature) {
      if (signatureOf(object) !== signatureOf(before.object)) throw noLongerWriter(this.key.id);
      const { resourceVersion } = object.metadata;
      try {
        object = await home.cluster.patch(refOf(object), { metadata: { resourceVersion }, data, immutable });
      } catch (error) {
        if (!isConflict(error) && !isApiError(error, 404)) throw error;
        // It may be our own write, whose reply was lost, or only a label that someone has added.
        const found = await records.find(this.key);
        if (!found || found.object.metadata.uid !== uid) throw noLongerWriter(this.key.id);
        object = found.object;
      }
    }
    this.current = { object, head };
    inventory.note(this.key, object);
  }

  /** Empty at first, because what is signed includes the UID that the API server is about to choose. */
  private async begin(): Promise<Found> {
    const { home, inventory, records } = this.storage;
    const data = signHead(home, this.key, EMPTY_HEAD);
    try {
      return {
        object: await inventory.create(this.key, nameOf(this.key), { data }, false),
        head: EMPTY_HEAD,
      };
    } catch (error) {
      const found = isConflict(error) && (await records.find(this.key));
      if (found && signatureOf(found.object) === data.signature) return found;
      throw error;
    }
  }
}

const ABORTED = new Error('aborted');

function unlessAborted(work: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(ABORTED);
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
