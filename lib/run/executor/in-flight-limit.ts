export const MOST_IN_FLIGHT = 64;
const DOUBLES_AFTER_MS = 2000;

/**
 * How many requests may be under way before those that do not lead have to wait. Controllers work through changes as they
 * come, so a burst starts narrow. It widens while the burst lasts, for a large run, a far cluster or requests that hang.
 */
export class InFlightLimit {
  private burstSince?: number;

  constructor(private readonly narrowest = 4) {}

  /** `demand` counts what is under way and what is due. */
  at(now: number, demand: number): number {
    this.burstSince = demand > this.narrowest ? (this.burstSince ?? now) : undefined;
    return this.widthAt(now);
  }

  widensAt(now: number): number {
    if (this.burstSince === undefined || this.widthAt(now) === MOST_IN_FLIGHT) return Infinity;
    return this.burstSince + (this.doublingsBy(now) + 1) * DOUBLES_AFTER_MS;
  }

  private widthAt(now: number): number {
    return Math.min(this.narrowest * 2 ** this.doublingsBy(now), MOST_IN_FLIGHT);
  }

  private doublingsBy(now: number): number {
    // The clock can be set back.
    const burstMs = Math.max(0, now - (this.burstSince ?? now));
    return Math.floor(burstMs / DOUBLES_AFTER_MS);
  }
}
