import { Waker } from '@/lib/cluster/waker';
import type { KubeObject } from '@/lib/model/kube-object';
import { HeldLease, holderOf, LEASE_MS } from './held-lease';
import { followState, type Home } from './home';
import { isUsableId, keyOf, LEASE, nameOf, refTo, type Key } from './keys';
import { Listeners } from './listeners';

interface Sighting {
  key: Key;
  lease: KubeObject;
  /** Nothing once the Lease is released or has run out. */
  holder?: string;
  cancelExpiry?: () => void;
}

/** Who holds which Lease. No other machine's clock is read: a Lease runs out when we see no renewal. */
export class Leases {
  /** Hears of all but renewals. No key means that any may have changed. */
  readonly changes = new Listeners<Key | undefined>();
  readonly ready: Promise<void>;
  private readonly sightings = new Map<string, Sighting>();

  constructor(private readonly home: Home) {
    this.ready = followState(home, LEASE, false, {
      replace: (leases) => {
        const listed = new Set(leases.map(([key]) => nameOf(key)));
        for (const [name, { key }] of this.sightings) if (!listed.has(name)) this.see(key, undefined);
        for (const [key, lease] of leases) this.see(key, lease);
        this.changes.tell(undefined);
      },
      upsert: (key, lease) => this.see(key, lease),
      remove: (key) => this.see(key, undefined),
    });
    home.closed.addEventListener('abort', () => this.sightings.forEach((seen) => seen.cancelExpiry?.()));
  }

  /** Asks the API server, because the watch may be behind. */
  async ids(type: Key['type']): Promise<string[]> {
    const keys = (await this.home.cluster.list(LEASE, this.home.namespace)).map(keyOf);
    return keys.flatMap((key) => (key?.type === type ? [key.id] : []));
  }

  /** Asks the API server, because the watch may be behind. */
  async look(key: Key): Promise<{ lease?: KubeObject; holder?: string }> {
    if (!isUsableId(key.id)) return {};
    const lease = await this.home.cluster.get(refTo(LEASE, this.home.namespace, nameOf(key)));
    this.see(key, lease);
    return { lease, holder: this.sightings.get(nameOf(key))?.holder };
  }

  lastSeen(key: Key): KubeObject | undefined {
    return this.sightings.get(nameOf(key))?.lease;
  }

  /** Nothing if another has it. */
  async tryTake(key: Key): Promise<HeldLease | undefined> {
    const { lease, holder } = await this.look(key);
    if (holder !== undefined) return undefined;
    const held = new HeldLease(this.home, key, (written) => this.see(key, written));
    return (await held.take(lease)) ? held : undefined;
  }

  /** Tries again whenever the Lease changes, until there is a result or the time is up. */
  async retry<Result>(
    key: Key,
    limitMs: number,
    attempt: () => Promise<Result | undefined>,
  ): Promise<Result | undefined> {
    const { clock, closed } = this.home;
    const deadline = clock.now() + limitMs;
    const waker = new Waker(clock);
    const stopListening = this.changes.add((other) => {
      if (!other || nameOf(other) === nameOf(key)) waker.wake();
    });
    try {
      for (;;) {
        waker.reset();
        const result = await attempt();
        if (result !== undefined || closed.aborted || clock.now() >= deadline) return result;
        await waker.sleep(Math.min(LEASE_MS, deadline - clock.now()));
      }
    } finally {
      stopListening();
    }
  }

  private see(key: Key, lease: KubeObject | undefined): void {
    const earlier = this.sightings.get(nameOf(key));
    if (earlier?.lease.metadata.resourceVersion === lease?.metadata.resourceVersion) return;
    earlier?.cancelExpiry?.();
    const sighting = lease && this.sightingOf(key, lease);
    if (sighting) this.sightings.set(nameOf(key), sighting);
    else this.sightings.delete(nameOf(key));
    if (newsIn(earlier) !== newsIn(sighting)) this.changes.tell(key);
  }

  private sightingOf(key: Key, lease: KubeObject): Sighting {
    const sighting: Sighting = { key, lease, holder: holderOf(lease) };
    if (sighting.holder === undefined || this.home.closed.aborted) return sighting;
    sighting.cancelExpiry = this.home.clock.after(LEASE_MS, () => {
      sighting.holder = undefined;
      this.changes.tell(key);
    });
    return sighting;
  }
}

function newsIn(sighting: Sighting | undefined): string {
  return JSON.stringify([sighting?.holder, sighting?.lease.metadata.annotations]);
}
