/** A client's timeouts, in milliseconds. */
export interface Timing {
  /** The interval of HTTP/2 pings. A connection that receives nothing for a whole interval is closed. */
  pingMs: number;
  /** How long a watch may take to report a change that we made. */
  ownChangeMs: number;
  /** How long a list counts against the limit on concurrent lists. */
  slowListMs: number;
}

export const TIMING: Timing = { pingMs: 10_000, ownChangeMs: 10_000, slowListMs: 5000 };
