import * as z from 'zod';
import { personSchema, type Person } from '@/lib/model/person';
import { Problem } from '@/lib/model/problem';
import { SealedCookies } from './sealed-cookies';

export interface Session {
  person: Person;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

const COOKIE = 'person';
/** A session cannot be revoked, so it is short however long the ID token lasts. */
const LONGEST_SESSION_MS = 12 * 3_600_000;
/** Browsers drop a larger one without a word, and the sign-in would go round for ever. */
const MOST_COOKIE_BYTES = 4096;

const sessionSchema = z.object({ person: personSchema, exp: z.number() });

export class Sessions {
  private readonly cookies: SealedCookies;

  constructor(secret: string, site: URL) {
    this.cookies = new SealedCookies(secret, site, 'session');
  }

  /** Gives the value of a Set-Cookie header. */
  async begin({ person, expiresAt }: Session): Promise<string> {
    const cookie = await this.cookies.seal(
      COOKIE,
      { person },
      Math.min(expiresAt, Date.now() + LONGEST_SESSION_MS),
    );
    if (cookie.length <= MOST_COOKIE_BYTES) return cookie;
    throw new Problem(
      'too-large',
      `${person.user} is in ${person.groups.length} groups, which is more than a cookie holds.`,
      'Have the server keep only the groups that matter, with --oidc-allowed-groups.',
    );
  }

  async read(request: Request): Promise<Session | undefined> {
    const { data } = sessionSchema.safeParse(await this.cookies.open(request, COOKIE));
    return data && { person: data.person, expiresAt: data.exp * 1000 };
  }

  /** It leaves a mark, or the provider's own session would sign any open tab straight back in. */
  end(): Promise<string> {
    return this.cookies.seal(COOKIE, { hasSignedOut: true }, Date.now() + LONGEST_SESSION_MS);
  }

  async hasSignedOut(request: Request): Promise<boolean> {
    return (await this.cookies.open(request, COOKIE))?.hasSignedOut === true;
  }
}
