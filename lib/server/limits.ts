import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { LIMITS } from '@/lib/cluster/dump/limits';
import type { Person } from '@/lib/model/person';
import type { Viewer } from './viewer';

export const RATE_WINDOW_SECONDS = 10;
export const USUAL_RATE_LIMIT = 1000;
export const MIB = 1024 * 1024;
export const LARGEST_UPLOAD_MIB = LIMITS.bytes / MIB;
export const TEAM_UPLOAD_MIB = 32;
export const MOST_STREAMS = 200;
export const MOST_SNAPSHOTS_A_MINUTE = 10;

export class TooManyRequests extends Error {
  override readonly name = 'TooManyRequests';

  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super(message);
  }
}

/** By name, as with a Problem. */
export function isTooManyRequests(error: unknown): error is TooManyRequests {
  return error instanceof Error && error.name === 'TooManyRequests';
}

/** Each viewer has an allowance of their own, so that neither a colleague nor a stranger can use it up. */
export class Limits {
  private readonly requests: RateLimiterMemory;
  private readonly snapshots = new RateLimiterMemory({ points: MOST_SNAPSHOTS_A_MINUTE, duration: 60 });
  private readonly streams = new Map<string, number>();

  constructor(
    rateLimit: number,
    readonly uploadMib = LARGEST_UPLOAD_MIB,
  ) {
    this.requests = new RateLimiterMemory({ points: rateLimit, duration: RATE_WINDOW_SECONDS });
  }

  admit(request: Request, viewer?: Viewer): Promise<void> {
    // A token may be a whole team's, and a stranger has no name.
    const key = viewer?.person ? keyOf(viewer) : `${viewer ? 'token' : 'nobody'} at ${addressOf(request)}`;
    return spend(this.requests, key, 'requests');
  }

  /** Storing one takes no right in the cluster, and fills its etcd. */
  admitSnapshot({ user }: Person): Promise<void> {
    return spend(this.snapshots, user, 'snapshots');
  }

  /** Returns a function to call, once, when the stream has ended. */
  admitStream(viewer: Viewer): () => void {
    const key = keyOf(viewer);
    const open = (): number => this.streams.get(key) ?? 0;
    if (open() >= MOST_STREAMS)
      throw new TooManyRequests(
        `This is over the limit of ${MOST_STREAMS} open streams.`,
        RATE_WINDOW_SECONDS,
      );
    this.streams.set(key, open() + 1);
    return () => {
      this.streams.set(key, open() - 1);
      if (open() === 0) this.streams.delete(key);
    };
  }
}

async function spend(limiter: RateLimiterMemory, key: string, things: string): Promise<void> {
  await limiter.consume(key).catch((refusal: unknown) => {
    const seconds = Math.max(1, Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000));
    const limit = `${limiter.points} ${things} in ${limiter.duration} seconds`;
    throw new TooManyRequests(`This is over the limit of ${limit}.`, seconds);
  });
}

function keyOf({ person }: Viewer): string {
  return person ? `person ${person.user}` : 'token';
}

/** The nearest proxy adds the last entry, and Next.js gives the socket's address where there is none. */
function addressOf({ headers }: Request): string {
  return headers.get('x-forwarded-for')?.split(',').at(-1)?.trim().slice(0, 64) ?? '';
}
