import { sleep } from '@/lib/cluster/clock';
import { Problem } from '@/lib/model/problem';
import type { ExactRef } from '@/lib/model/ref';
import { Copies, type Holder } from './copies';
import { digestOf, RENEW_MS, VALID_MS, type LockRecord, type Sighting } from './record';
import type { OtherLocks } from './other-locks';

const TICK_MS = 1000;
/** An annotation reaches other runs through their watches, and their answer comes back the same way. */
const ANSWER_MS = 2500;
/** A lock that is not removed runs out, so shutting down need not wait for it. */
const LONGEST_RELEASE_MS = 2000;

/**
 * One run's hold on its objects, against runs that keep their state elsewhere. It writes its lock and only then
 * looks for others, so of two runs at least one sees the other. Whoever sees another gives way.
 */
export class Lock {
  private readonly loss = new AbortController();
  /** Aborts with a Problem once another run may have taken over. */
  readonly lost = this.loss.signal;
  private readonly releasing = new AbortController();
  private readonly copies: Copies;
  private renewedAt = -Infinity;
  private failure?: unknown;
  private keeping?: Promise<void>;

  constructor(
    private readonly otherLocks: OtherLocks,
    private readonly holder: Holder,
    /** For a holder that is known to have ended, whose lock need not run out first. */
    private readonly hasEnded: (record: LockRecord) => Promise<boolean>,
  ) {
    this.copies = new Copies(otherLocks, holder);
  }

  /** Its rights let it write nothing, so it can only give way to others. */
  get isUnseen(): boolean {
    return this.copies.isEmpty;
  }

  /** Resolves to whether it is held. If not, nothing is left of it. */
  async take(): Promise<boolean> {
    const { otherLocks, copies } = this;
    const { clock } = otherLocks.scope.source;
    try {
      if (otherLocks.inTheWay(await this.look())) return false;
      const sentAt = clock.now();
      await copies.createLeases();
      const annotated = await copies.annotateForWantOfLease();
      if (annotated) await sleep(clock, ANSWER_MS);
      const others = await this.look();
      if (annotated === 'taken' || otherLocks.inTheWay(others)) return false;
      await otherLocks.removeDead(others);
      this.renewedAt = sentAt;
      this.keeping = this.keep();
      return true;
    } finally {
      if (!this.keeping) await copies.remove();
    }
  }

  /** Throws unless a write may be sent now. It reads the clock, because a frozen process has had no timers. */
  check(): void {
    if (this.isValid && !this.lost.aborted) return;
    if (this.failure instanceof Error && !this.lost.aborted) throw this.failure;
    throw new Problem('unreachable', 'The lock on the objects of this run was not renewed in time.');
  }

  /** Those of these managers that another live run needs to stay suspended. */
  async neededElsewhere(managers: readonly ExactRef[]): Promise<ExactRef[]> {
    if (managers.length === 0) return [];
    const needs = (record: LockRecord, { uid }: ExactRef): boolean =>
      record.holder !== this.holder.holder && record.managers.includes(digestOf(uid));
    await this.look();
    const alive = await this.otherLocks.alive((record) => managers.some((ref) => needs(record, ref)));
    return managers.filter((ref) => alive.some((record) => needs(record, ref)));
  }

  async release(): Promise<void> {
    this.releasing.abort();
    const removed = new AbortController();
    void Promise.resolve(this.keeping)
      .then(() => this.copies.remove())
      .finally(() => removed.abort());
    await sleep(this.otherLocks.scope.source.clock, LONGEST_RELEASE_MS, removed.signal);
  }

  private get isValid(): boolean {
    return this.age < VALID_MS;
  }

  /** A clock that was set back must not make a lock last longer. */
  private get age(): number {
    return Math.abs(this.otherLocks.scope.source.clock.now() - this.renewedAt);
  }

  private async look(): Promise<Sighting[]> {
    const others = await this.otherLocks.look(this.holder.holder);
    for (const { record } of others) if (await this.hasEnded(record)) this.otherLocks.markDead(record);
    return others;
  }

  private async keep(): Promise<void> {
    const ended = AbortSignal.any([this.releasing.signal, this.lost]);
    for (;;) {
      await sleep(this.otherLocks.scope.source.clock, TICK_MS, ended);
      if (ended.aborted) return;
      try {
        if (this.age >= RENEW_MS) await this.renew();
        if (!this.isValid || this.lost.aborted) continue;
        await this.copies.answerAnnotations();
        if ((await this.copies.annotateForWantOfLease()) === 'taken') await this.giveWay(true);
      } catch (error) {
        // It is tried again, and says why nothing is sent if the lock runs out meanwhile.
        this.failure = error;
      }
    }
  }

  /** A lock that ran out, as in an outage, holds again if nobody has taken over. A successor removes it. */
  private async renew(): Promise<void> {
    const sentAt = this.otherLocks.scope.source.clock.now();
    const results = await this.copies.renew(() => this.isValid);
    const isReplaced = results.has('taken');
    const hadGap = !this.isValid || this.isUnseen || results.has('restored');
    if (isReplaced || hadGap) await this.giveWay(isReplaced);
    this.renewedAt = sentAt;
    this.failure = undefined;
  }

  private async giveWay(isReplaced: boolean): Promise<void> {
    const looking = this.look();
    const other = this.otherLocks.inTheWay(await (isReplaced ? looking.catch(() => []) : looking));
    if (!other && !isReplaced) return;
    const reason = other
      ? `Run ${other.run} of ${other.actor} took over its objects`
      : 'Its lock was removed, as it is when another run takes over';
    this.loss.abort(new Problem('conflict', `${reason}, so it sent nothing more.`));
  }
}
