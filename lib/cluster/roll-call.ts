import type { Clock } from './clock';

/** The share of the longest silence after which a watch is called, so that it has answered before anything waits. */
const CALL_AFTER = 2 / 3;
/** So many calls in one longest silence reach each watch in time for its answer. */
const FOLLOW_UPS = 6;

export interface Watch {
  /** Asks it to show that it misses nothing. It may be asked again before it has. */
  call(): void;
}

/**
 * One watch can go silent on a connection that lives, and then looks just like a kind that does not change.
 * Asking would be polling, so it is done only by someone who is about to act on what the watches show.
 */
export class RollCall {
  private readonly heardAt = new Map<Watch, number>();

  constructor(
    private readonly clock: Clock,
    private readonly longestSilenceMs: number,
  ) {}

  /** The watch has reported every change up to now. */
  hear(watch: Watch): void {
    this.heardAt.set(watch, this.clock.now());
  }

  /** For a watch that has ended, or has said that it is failing. */
  excuse(watch: Watch): void {
    this.heardAt.delete(watch);
  }

  /** Calls the watches that have been quiet, and tells whether all have been heard from lately. */
  take(): boolean {
    const now = this.clock.now();
    let isComplete = true;
    for (const [watch, heardAt] of this.heardAt) {
      if (now - heardAt > this.longestSilenceMs * CALL_AFTER) watch.call();
      if (now - heardAt > this.longestSilenceMs) isComplete = false;
    }
    return isComplete;
  }

  /** One act is likely to be followed by more, which this spares the wait. Returns a function that stops it early. */
  keepTaking(): () => void {
    const timers = Array.from({ length: FOLLOW_UPS }, (_, index) =>
      this.clock.after((this.longestSilenceMs * (index + 1)) / FOLLOW_UPS, () => this.take()),
    );
    return () => timers.forEach((cancel) => cancel());
  }
}
