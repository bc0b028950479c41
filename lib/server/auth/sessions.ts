import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { personSchema, type Person } from '@/lib/model/person';
import { Problem } from '@/lib/model/problem';
import type { SignOuts } from '@/lib/state/sign-outs';
import { SealedCookies } from './sealed-cookies';

export interface Session {
  id: string;
  person: Person;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

const COOKIE = 'person';
/** A session keeps the groups that it began with, so it is short however long the ID token lasts. */
const LONGEST_SESSION_MS = 12 * 3_600_000;
/** Browsers drop a larger one without a word, and the sign-in would go round for ever. */
const MOST_COOKIE_BYTES = 4096;

/** A sign-out is heard of at once. The store is asked this often too, because a watch can go silent. */
const RECHECK_MS = 5000;

const sessionSchema = z.object({ sid: z.uuid(), person: personSchema, exp: z.number() });

export class Sessions {
  private readonly cookies: SealedCookies;
  private readonly answers = new LRUCache<string, boolean>({
    max: 10_000,
    ttl: RECHECK_MS,
    fetchMethod: (id) => this.signOuts.has(id),
  });

  constructor(
    secret: string,
    site: URL,
    private readonly signOuts: SignOuts,
  ) {
    this.cookies = new SealedCookies(secret, site, `session ${signOuts.storeId}`);
  }

  /** Gives the value of a Set-Cookie header. */
  async begin({
    id = crypto.randomUUID(),
    person,
    expiresAt,
  }: Omit<Session, 'id'> & { id?: string }): Promise<string> {
    const cookie = await this.cookies.seal(
      COOKIE,
      { sid: id, person },
      Math.min(expiresAt, Date.now() + LONGEST_SESSION_MS),
    );
    if (cookie.length <= MOST_COOKIE_BYTES) return cookie;
    throw new Problem(
      'too-large',
      `${person.user} is in ${person.groups.length} groups, which is more than a cookie holds.`,
      'Have the server keep only the groups that matter, with --oidc-allowed-groups.',
    );
  }

  /** Nothing for one that has expired or been ended. A request that may change something takes no cached answer. */
  async read(request: Request): Promise<Session | undefined> {
    const session = await this.unseal(request);
    return session && !(await this.hasEnded(session.id, request.method !== 'GET')) ? session : undefined;
  }

  /** Calls back if the session is ended, or if that can no longer be told. Returns a function that stops it. */
  onEnd(id: string, listener: () => void): () => void {
    const check = (): void => void this.hasEnded(id).then((hasEnded) => hasEnded && listener(), listener);
    const unsubscribe = this.signOuts.subscribe(check);
    const timer = setInterval(check, RECHECK_MS);
    check();
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }

  /** Ends the request's session everywhere, and gives the value of a Set-Cookie header. */
  async end(request: Request): Promise<string> {
    const session = await this.unseal(request);
    if (session) await this.signOuts.add(session.id);
    // It leaves a mark, or the provider's own session would sign any open tab straight back in.
    return this.cookies.seal(COOKIE, { hasSignedOut: true }, Date.now() + LONGEST_SESSION_MS);
  }

  async hasSignedOut(request: Request): Promise<boolean> {
    return (await this.cookies.open(request, COOKIE))?.hasSignedOut === true;
  }

  private async unseal(request: Request): Promise<Session | undefined> {
    const { data } = sessionSchema.safeParse(await this.cookies.open(request, COOKIE));
    return data && { id: data.sid, person: data.person, expiresAt: data.exp * 1000 };
  }

  private async hasEnded(id: string, forceRefresh = false): Promise<boolean> {
    return this.signOuts.hasHeardOf(id) || (await this.answers.forceFetch(id, { forceRefresh }));
  }
}
