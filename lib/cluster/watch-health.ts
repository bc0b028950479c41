import type { Clock } from './clock';

/** A watch is probed after this share of the longest silence, so that it has answered before anything has to wait. */
const PROBE_AFTER = 2 / 3;
/** With this many checks in one longest silence, each watch is probed in time. */
const FOLLOW_UPS = 6;

export interface Watch {
  /** Asks the watch to confirm that it has missed nothing. It may be asked again before it answers. */
  probe(): void;
}

/**
 * One watch can hang on a healthy connection, and then looks just like a kind that does not change.
 * To avoid polling, watches are probed only when something is about to be changed because of what they show.
 */
export class WatchHealth {
  private readonly currentAt = new Map<Watch, number>();

  constructor(
    private readonly clock: Clock,
    private readonly longestSilenceMs: number,
  ) {}

  /** The watch has reported every change up to now. */
  markCurrent(watch: Watch): void {
    this.currentAt.set(watch, this.clock.now());
  }

  /** For a watch that has ended, or has reported a failure. */
  forget(watch: Watch): void {
    this.currentAt.delete(watch);
  }

  /** Probes the watches that have been idle, and returns whether all were current recently. */
  check(): boolean {
    const now = this.clock.now();
    let areAllCurrent = true;
    for (const [watch, currentAt] of this.currentAt) {
      if (now - currentAt > this.longestSilenceMs * PROBE_AFTER) watch.probe();
      if (now - currentAt > this.longestSilenceMs) areAllCurrent = false;
    }
    return areAllCurrent;
  }

  /** Keeps probing for a while, so that the next delete does not wait a second for it. Returns a function that stops it. */
  keepChecking(): () => void {
    const timers = Array.from({ length: FOLLOW_UPS }, (_, index) =>
      this.clock.after((this.longestSilenceMs * (index + 1)) / FOLLOW_UPS, () => this.check()),
    );
    return () => timers.forEach((cancel) => cancel());
  }
}
