import { isApiError, isTransient } from '../api-error';
import { backOff } from '../clock';

/** This many failures in a row may still be transient. */
const TRANSIENT_FAILURES = 2;
/** A server that has just started answers 403 for a moment, but a missing permission usually stays missing. */
const REFUSED = { firstMs: 2000, longestMs: 600_000 };
const FAILED = { firstMs: 200, longestMs: 5000 };

/** Counts one kind's consecutive failures, and decides how and when to retry. */
export class Backoff {
  private failures = 0;
  private refusals = 0;
  private latest: unknown;

  recordFailure(error: unknown): void {
    this.latest = error;
    this.failures += 1;
    this.refusals = isApiError(error, 403) ? this.refusals + 1 : 0;
  }

  reset(): void {
    this.failures = 0;
    this.refusals = 0;
  }

  mayBeTransient(): boolean {
    return isTransient(this.latest) && this.failures <= TRANSIENT_FAILURES;
  }

  /** After a lost connection the resourceVersion is still valid. After repeated errors from the server it may not be. */
  needsList(): boolean {
    return isApiError(this.latest) && !this.mayBeTransient();
  }

  /** The jitter keeps a thousand kinds from all retrying together. */
  delayMs(): number {
    const [tries, pace] = this.refusals > 0 ? [this.refusals, REFUSED] : [this.failures, FAILED];
    const askedMs = isApiError(this.latest) ? (this.latest.retryAfterMs ?? 0) : 0;
    return Math.max(askedMs, backOff(tries, pace.firstMs, pace.longestMs)) * (1 + Math.random() / 2);
  }
}
