import { sleep, type Clock } from './clock';

/** For a loop that reconciles and then sleeps until the next change. A change during a pass is not lost. */
export class Waker {
  private changed = new AbortController();

  constructor(private readonly clock: Clock) {}

  /** Call it before each pass. */
  reset(): void {
    this.changed = new AbortController();
  }

  wake(): void {
    // Without a reason, every abort would build an exception with a stack trace.
    this.changed.abort('woken');
  }

  /** Resolves at once if it has been woken since the reset. */
  sleep(longestMs: number): Promise<void> {
    return sleep(this.clock, longestMs, this.changed.signal);
  }
}
