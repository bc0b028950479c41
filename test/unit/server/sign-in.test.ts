import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { GET as callback } from '@/app/auth/callback/route';
import { GET as begin } from '@/app/auth/sign-in/route';
import { POST as signOut } from '@/app/auth/sign-out/route';
import { Access } from '@/lib/server/access';
import { Sessions } from '@/lib/server/auth/sessions';
import { SignIn, type OidcSettings } from '@/lib/server/auth/sign-in';
import { log } from '@/lib/server/log';
import { gatePage } from '@/lib/server/page-gate';
import { folderSignOuts } from '@/lib/state/folder-sign-outs';
import { installTestApp } from '../../support/app';
import { scratchFolder } from '../../support/cli';
import { CLIENT, cookiesIn, logIn, startProvider } from '../../support/oidc-provider';
import { SECRET } from './support';

const SITE = new URL('https://teardown.example');
const MANY = Array.from({ length: 300 }, (_, index) => `a-group-with-a-long-name-${index}`);

const folder = scratchFolder();
const signOuts = await folderSignOuts(folder);

let provider: Awaited<ReturnType<typeof startProvider>>;
beforeAll(async () => {
  log.level = 'error';
  provider = await startProvider({
    ada: { email: 'ada@example.org', email_verified: true, groups: ['dev', 'system:masters'] },
    eve: { email: '<b>eve</b>@example.org', email_verified: false },
    joiner: { email: 'joiner@example.org', groups: MANY },
  });
});
afterAll(() => provider.stop());
afterEach(() => vi.useRealTimers());

/** Each call is another replica, as it would be behind a proxy that ends TLS. */
async function serve(overrides: Partial<OidcSettings> = {}, store = signOuts) {
  const client = { issuer: new URL(provider.issuer), clientId: CLIENT.id, clientSecret: CLIENT.secret };
  const rules = { usernameClaim: 'email', groupsClaim: 'groups', scopes: ['email', 'profile'] };
  const signIn = await SignIn.discover({ ...client, ...rules, ...overrides }, SECRET, SITE, store);
  const access = new Access({
    address: { host: '0.0.0.0', port: 1 },
    publicUrl: SITE,
    sessions: signIn.sessions,
  });
  return installTestApp(undefined!, { signIn, access });
}

const at = (url: string, cookies: string[] = [], headers = {}) =>
  new Request(new URL(url, SITE), { headers: { host: SITE.host, cookie: cookies.join('; '), ...headers } });

async function attempt(account: string, next = '/') {
  const begun = await begin(at(`/auth/sign-in?next=${encodeURIComponent(next)}`));
  return { cookies: cookiesIn(begun), answer: await logIn(begun.headers.get('location')!, account) };
}

async function signInAs(account: string, next?: string) {
  const { cookies, answer } = await attempt(account, next);
  return callback(at(answer, cookies));
}

describe('signing in', () => {
  it('starts on one replica, ends on a second, and holds on a third', async () => {
    await serve();
    const gate = await gatePage(at('/graph?lens=usage'));
    expect(gate!.headers.get('location')).toBe(`${SITE.href}auth/sign-in?next=%2Fgraph%3Flens%3Dusage`);
    const { cookies, answer } = await attempt('ada', '/graph?lens=usage');
    await serve();
    const done = await callback(at(answer, cookies));
    expect(done.headers.get('location')).toBe(`${SITE.href}graph?lens=usage`);
    expect(done.headers.getSetCookie()[0]).toMatch(
      /^__Host-teardown-person=\S+ Path=\/; HttpOnly; SameSite=Lax; Secure/,
    );
    const { access } = await serve();
    expect((await access.identify(at('/', cookiesIn(done))))?.person).toEqual({
      user: 'ada@example.org',
      groups: ['dev'],
    });
  });

  it('returns only to a page of its own', async () => {
    await serve();
    const elsewhere = ['//evil.example', '/\\evil.example', 'https://evil.example/', '/\t/evil.example'];
    for (const next of [...elsewhere, 'javascript:alert(1)', `blob:${SITE.href}x`, '/auth/sign-in'])
      expect((await signInAs('ada', next)).headers.get('location'), next).toBe(SITE.href);
  });

  it('is refused in another browser, with a code from another attempt, or a second time', async () => {
    await serve();
    const [mine, other] = [await attempt('ada'), await attempt('ada')];
    const swapped = new URL(mine.answer);
    swapped.searchParams.set('code', new URL(other.answer).searchParams.get('code')!);
    const tries = [at(mine.answer), at(mine.answer, other.cookies), at(swapped.href, mine.cookies)];
    const statuses = [];
    for (const request of [...tries, at(mine.answer, mine.cookies), at(mine.answer, mine.cookies)])
      statuses.push((await callback(request)).status);
    expect(statuses).toEqual([400, 400, 502, 303, 502]);
  });

  it.for([
    ['eve', {}, '&#60;b&#62;eve&#60;/b&#62;@example.org is not verified'],
    ['joiner', {}, 'is in 300 groups, which is more than a cookie holds'],
    ['ada', { clientSecret: 'wrong' }, 'does not accept the client ID and secret'],
  ] as const)('tells %s why it failed, and sets no cookie', async ([account, settings, reason]) => {
    await serve(settings);
    const refusal = await signInAs(account);
    expect([await refusal.text(), cookiesIn(refusal)]).toEqual([expect.stringContaining(reason), []]);
  });

  it('fits someone in many groups once only those that matter are kept', async () => {
    const { access } = await serve({ allowedGroups: [MANY[7]!] });
    const viewer = await access.identify(at('/', cookiesIn(await signInAs('joiner'))));
    expect(viewer?.person?.groups).toEqual([MANY[7]]);
  });

  it('names an issuer that is wrong, dead, or plain HTTP beyond loopback', async () => {
    const dead = await startProvider({});
    dead.stop();
    await expect(serve({ issuer: new URL(`${provider.issuer}/realm`) })).rejects.toThrow(
      /\/realm cannot be used: it answered 404/,
    );
    await expect(serve({ issuer: new URL(dead.issuer) })).rejects.toThrow(/cannot be used: .*ECONNREFUSED/);
    await expect(serve({ issuer: new URL('http://issuer.invalid') })).rejects.toThrow('has to use https');
  });
});

describe('a session', () => {
  it('ends with its ID token, and opens under no other secret or site', async () => {
    const { access } = await serve();
    const request = at('/', cookiesIn(await signInAs('ada')));
    const [cookie] = request.headers.get('cookie')!.split(';');
    expect(await access.identify(request)).toBeDefined();
    expect(
      await access.identify(at('/', [cookie!.replace(/\.(.)([^.]+\.[^.]+)$/, '.$1AAAA$2')])),
    ).toBeUndefined();
    expect(await new Sessions('t'.repeat(32), SITE, signOuts).read(request)).toBeUndefined();
    expect(
      await new Sessions(SECRET, new URL('https://other.example'), signOuts).read(request),
    ).toBeUndefined();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 601_000 });
    expect(await access.identify(request)).toBeUndefined();
  });

  it('is ended only from our own pages, and the provider is then asked for a fresh login', async () => {
    const { access } = await serve();
    for (const origin of ['https://evil.example', 'http://teardown.example', 'null'])
      expect((await signOut(at('/auth/sign-out', [], { origin }))).status, origin).toBe(403);
    const cookies = cookiesIn(await signOut(at('/auth/sign-out', [], { origin: SITE.origin })));
    expect(await access.identify(at('/', cookies))).toBeUndefined();
    expect(await (await gatePage(at('/', cookies)))!.text()).toContain('You have signed out.');
    expect((await begin(at('/auth/sign-in', cookies))).headers.get('location')).toContain('prompt=login');
  });

  const signOutWith = (cookies: string[]) => signOut(at('/auth/sign-out', cookies, { origin: SITE.origin }));

  it('stays ended after a restart, with or without its state, and leaves other sessions alone', async () => {
    await serve();
    const [ended, other] = [cookiesIn(await signInAs('ada')), cookiesIn(await signInAs('ada'))];
    await signOutWith(ended);
    const restarted = await serve({}, await folderSignOuts(folder));
    expect(await restarted.access.identify(at('/', ended))).toBeUndefined();
    expect(await restarted.access.identify(at('/', other))).toBeDefined();
    const replaced = await serve({}, await folderSignOuts(scratchFolder()));
    expect(await replaced.access.identify(at('/', ended))).toBeUndefined();
  });

  it('ends with the sign-out of a second tab that signed in over it', async () => {
    const { access } = await serve();
    const first = cookiesIn(await signInAs('ada'));
    const { cookies, answer } = await attempt('ada');
    await signOutWith(cookiesIn(await callback(at(answer, [...cookies, ...first]))));
    expect(await access.identify(at('/', first))).toBeUndefined();
  });

  it('changes nothing on a replica that has not heard of its end', async () => {
    const { access } = await serve({}, { ...signOuts, hasHeardOf: () => false });
    const cookies = cookiesIn(await signInAs('ada'));
    expect(await access.identify(at('/', cookies))).toBeDefined();
    await signOutWith(cookies);
    expect(await access.identify(new Request(at('/', cookies), { method: 'POST' }))).toBeUndefined();
  });

  it('is not said to have ended if that could not be recorded', async () => {
    await serve({}, { ...signOuts, add: () => Promise.reject(new Error('quota exceeded')) });
    const answer = await signOutWith(cookiesIn(await signInAs('ada')));
    expect([answer.status, cookiesIn(answer)]).toEqual([500, []]);
    expect(await answer.text()).toMatch(/still signed in[^]*quota exceeded/);
  });

  it('is not begun under another host name', async () => {
    await serve();
    expect((await begin(at('/auth/sign-in', [], { host: 'rebound.example' }))).status).toBe(403);
  });
});
