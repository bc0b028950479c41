import { isApiError, isTransient } from '@/lib/cluster/api-error';
import { backOff, sleep } from '@/lib/cluster/clock';
import type { Person } from '@/lib/model/person';
import type { ExactRef } from '@/lib/model/ref';
import { suspensionsOf } from '@/lib/plan/describe';
import type { Step } from '@/lib/plan/plan';
import { actingAs } from '@/lib/source/acting-as';
import type { ClusterSource } from '@/lib/source/source';
import { Lock } from '../lock/lock';
import { digestOf, type LockRecord } from '../lock/record';
import { OtherLocks } from '../lock/other-locks';
import type { Runner } from './runner';

/** Two runs that gave way to each other must not try again in step. */
const LONGEST_JITTER_MS = 500;
const MOST_FAILURES = 6;
const UNSEEN =
  'You may neither write Leases nor patch these objects, so other runs cannot see this one. It stops if it sees one of them.';

export interface LockOptions {
  person?: Person;
  /** Ends the wait for another run's lock. */
  signal?: AbortSignal;
  /** Hears why the start takes a while, or why the run is not protected. */
  onNotice?: (message: string) => void;
}

/** Gives nothing where only one process can reach the cluster, as in the sandbox. */
export type TakeLock = (steps: readonly Step[], managers?: readonly ExactRef[]) => Promise<Lock | undefined>;

class InTheWay extends Error {
  constructor(readonly otherLocks: OtherLocks) {
    super('Another run has a lock on these objects.');
  }
}

/**
 * Does the work with the store to itself. If the lock that it takes is another run's, that run is watched until it
 * shows whether it is alive, and if not, the work begins again. The lock is released unless an execution has it.
 */
export async function withLock<Result>(
  runner: Runner,
  id: string,
  options: LockOptions,
  work: (take: TakeLock) => Promise<Result>,
): Promise<Result> {
  const source = runner.liveSource();
  let otherLocks: OtherLocks | undefined;
  let lock: Lock | undefined;

  const take: TakeLock = async (steps, managers = suspensionsOf(steps)) => {
    if (runner.storeName === undefined) return undefined;
    const known = (otherLocks ??= otherLocksFor(source, steps, managers, options.person));
    lock = await persistently(source, options, () => lockFor(runner, id, known, options));
    if (!lock) throw new InTheWay(known);
    if (lock.isUnseen) options.onNotice?.(UNSEEN);
    return lock;
  };

  for (;;) {
    try {
      return await runner.store.exclusively(async () => {
        try {
          return await work(take);
        } finally {
          if (lock && runner.executions.get(id)?.lock !== lock) await lock.release();
        }
      });
    } catch (error) {
      if (!(error instanceof InTheWay)) throw error;
      // Without the store, which other runs need meanwhile.
      await refuseIfAlive(error.otherLocks, options);
      await sleep(source.clock, Math.random() * LONGEST_JITTER_MS);
    }
  }
}

function otherLocksFor(
  source: ClusterSource,
  steps: readonly Step[],
  managers: readonly ExactRef[],
  person: Person | undefined,
): OtherLocks {
  const isThere = ({ uid }: ExactRef): boolean => source.graph.get(uid) !== undefined;
  return new OtherLocks({
    source,
    clusters: [...new Set([actingAs(source, person).cluster, source.cluster])],
    objects: steps.map(({ ref }) => ref).filter(isThere),
    managers,
  });
}

async function lockFor(
  { source, store, history, storeName = '' }: Runner,
  run: string,
  otherLocks: OtherLocks,
  { person }: LockOptions,
): Promise<Lock | undefined> {
  const holder = {
    holder: crypto.randomUUID(),
    run,
    actor: person?.user ?? source.identity.user,
    since: new Date(source.clock.now()).toISOString(),
    store: digestOf(storeName),
  };
  // Our own store knows at once who has died, and its journal keeps that one from sending.
  const hasEnded = async (other: LockRecord): Promise<boolean> =>
    other.store === holder.store &&
    (await history.find(other.run)) !== undefined &&
    (other.run === run || !(await store.hasWriter(other.run)));
  const lock = new Lock(otherLocks, holder, hasEnded);
  return (await lock.take()) ? lock : undefined;
}

async function refuseIfAlive(otherLocks: OtherLocks, { signal, onNotice }: LockOptions): Promise<void> {
  const other = otherLocks.inTheWay(
    await persistently(otherLocks.scope.source, { signal }, () => otherLocks.look()),
  );
  if (!other) return;
  onNotice?.(
    `Run ${other.run} of ${other.actor} has locked some of these objects. Checking whether it is alive.`,
  );
  const overlaps = (record: LockRecord): boolean => otherLocks.sharedWith(record) !== undefined;
  const [alive] = await persistently(otherLocks.scope.source, { signal }, () =>
    otherLocks.alive(overlaps, signal),
  );
  if (alive) throw otherLocks.refusalBy(alive);
}

async function persistently<Result>(
  { clock }: ClusterSource,
  { signal }: LockOptions,
  attempt: () => Promise<Result>,
): Promise<Result> {
  for (let failures = 1; ; failures += 1) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!isTransient(error) || failures === MOST_FAILURES) throw error;
      const retryAfterMs = isApiError(error) ? error.retryAfterMs : undefined;
      await sleep(clock, retryAfterMs ?? backOff(failures, 500, 8000), signal);
    }
  }
}
