import * as oidc from 'openid-client';
import * as z from 'zod';
import { Problem } from '@/lib/model/problem';
import type { SignOuts } from '@/lib/state/sign-outs';
import { personOf, type ClaimRules } from './claims';
import { discoverProvider, reasonOf, type ProviderSettings } from './provider';
import { SealedCookies } from './sealed-cookies';
import { Sessions } from './sessions';

export interface OidcSettings extends ProviderSettings, ClaimRules {
  scopes: string[];
}

/** Where to send the browser next, and with which Set-Cookie headers. */
export interface Onward {
  location: string;
  cookies: string[];
}

const ATTEMPT_MS = 10 * 60_000;
const LONGEST_RETURN = 2000;

const attemptSchema = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  next: z.string(),
});

/** The authorization code flow, with PKCE. What it has to remember travels in a sealed cookie. */
export class SignIn {
  readonly sessions: Sessions;
  private readonly attempts: SealedCookies;
  private readonly callback: string;

  static async discover(
    settings: OidcSettings,
    secret: string,
    site: URL,
    signOuts: SignOuts,
  ): Promise<SignIn> {
    return new SignIn(await discoverProvider(settings), settings, secret, site, signOuts);
  }

  private constructor(
    private readonly provider: oidc.Configuration,
    private readonly settings: OidcSettings,
    secret: string,
    readonly site: URL,
    signOuts: SignOuts,
  ) {
    this.sessions = new Sessions(secret, site, signOuts);
    this.attempts = new SealedCookies(secret, site, 'sign-in');
    this.callback = new URL('/auth/callback', site).href;
  }

  async begin(request: Request, next: string | null): Promise<Onward> {
    const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
    const url = oidc.buildAuthorizationUrl(this.provider, {
      redirect_uri: this.callback,
      scope: [...new Set(['openid', ...this.settings.scopes])].join(' '),
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      // Someone else may be at this browser by now.
      ...((await this.sessions.hasSignedOut(request)) && { prompt: 'login' }),
    });
    const attempt = { state, nonce, verifier, next: localUrl(next, this.site) };
    const cookie = await this.attempts.seal(cookieFor(state), attempt, Date.now() + ATTEMPT_MS);
    return { location: url.href, cookies: [cookie] };
  }

  async finish(request: Request): Promise<Onward> {
    const answer = new URL(this.callback + new URL(request.url).search);
    const cookie = cookieFor(answer.searchParams.get('state') ?? '');
    const { data: attempt } = attemptSchema.safeParse(await this.attempts.open(request, cookie));
    if (!attempt) {
      const hint = `Start again from ${this.site.href}, with cookies allowed.`;
      throw new Problem('bad-request', 'This sign-in has expired, or was not started in this browser.', hint);
    }
    const claims = await this.redeem(answer, attempt);
    const person = personOf(claims, this.settings);
    // Several tabs may each sign in, and one sign-out has to end what all of them were given.
    const earlier = await this.sessions.read(request);
    const id = earlier?.person.user === person.user ? earlier.id : undefined;
    const session = { id, person, expiresAt: claims.exp * 1000 };
    // The library allows for clock skew, and a session that is born expired would go round for ever.
    if (session.expiresAt <= Date.now())
      throw new Problem('forbidden', 'The ID token has already expired.', "Check this server's clock.");
    return {
      location: attempt.next,
      cookies: [await this.sessions.begin(session), this.attempts.clear(cookie)],
    };
  }

  private async redeem(answer: URL, attempt: z.infer<typeof attemptSchema>): Promise<oidc.IDToken> {
    const checks = {
      expectedState: attempt.state,
      expectedNonce: attempt.nonce,
      pkceCodeVerifier: attempt.verifier,
    };
    try {
      const claims = (await oidc.authorizationCodeGrant(this.provider, answer, checks)).claims();
      if (!claims) throw new Error('it sent no ID token');
      return claims;
    } catch (error) {
      throw new Problem(
        'bad-credentials',
        `The sign-in with ${this.settings.issuer.href} failed: ${reasonOf(error)}.`,
      );
    }
  }
}

/** One for each attempt, because several tabs may be signing in at once. */
function cookieFor(state: string): string {
  return `attempt-${state.slice(0, 8)}`;
}

/** A link must not be able to send someone on to another site, or back into the sign-in. */
function localUrl(path: string | null, site: URL): string {
  const url = path && path.length <= LONGEST_RETURN && URL.canParse(path, site) ? new URL(path, site) : site;
  const isPage =
    url.origin === site.origin && url.href.startsWith(site.href) && !url.pathname.startsWith('/auth/');
  return isPage ? url.href : site.href;
}
