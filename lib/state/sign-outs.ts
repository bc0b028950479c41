/** Twice as long as any session lasts, so that no difference between clocks brings one back. */
export const SIGN_OUT_RETENTION_MS = 24 * 3_600_000;

/** The sessions that were ended before they expired, by their ids. */
export interface SignOuts {
  /** A session holds only with the store that it began with, since no other would know of its end. */
  readonly storeId: string;
  add(session: string): Promise<void>;
  /** Asks the store itself, and rejects if that cannot answer. */
  has(session: string): Promise<boolean>;
  /** By what this process has heard so far, which costs nothing. */
  hasHeardOf(session: string): boolean;
  /** Calls back when it may have heard of another. Returns a function that stops that. */
  subscribe(listener: () => void): () => void;
}
