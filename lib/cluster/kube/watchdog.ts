/** Detects a hung watch: it calls back when an event that has to arrive does not. */
export class Watchdog {
  /** How many events have arrived. */
  events = 0;
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private longestGapMs = Infinity;

  constructor(private readonly onSilence: () => void) {}

  /** An earlier deadline stays in force. */
  expectWithin(ms: number): void {
    const dueAt = Date.now() + ms;
    if (dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => {
      this.stop();
      this.onSilence();
    }, ms).unref();
  }

  expectEvery(ms: number): void {
    this.longestGapMs = ms;
    this.expectWithin(ms);
  }

  recordEvent(): void {
    const { longestGapMs } = this;
    this.events += 1;
    this.stop();
    this.expectEvery(longestGapMs);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.dueAt = Infinity;
    this.longestGapMs = Infinity;
  }
}
