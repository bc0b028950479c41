import { readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { decodeJwt } from 'jose';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { CredentialCache } from '@/lib/cluster/kube/credentials';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { scratchFolder } from '../../support/cli';
import { createAuthority, issueServerCertificate } from '../../support/control-plane/certificates';
import { idToken, ODD_CLIENT, startTokenEndpoint, type EndpointOptions } from '../../support/token-endpoint';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function write(name: string, content: string) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, content, { mode: 0o600 });
  return file;
}

const kubeconfigWith = (user: object, cluster: object = {}) =>
  write(
    'config',
    dump({
      'current-context': 'test',
      clusters: [{ name: 'test', cluster: { server: 'https://127.0.0.1:1', ...cluster } }],
      users: [{ name: 'test', user }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    }),
  );

const cacheOf = (kubeconfig: string) => new CredentialCache(loadContext({ kubeconfig }));
const tokenOf = async (cache: CredentialCache) =>
  String((await cache.get()).headers.Authorization).slice('Bearer '.length);
const subjectOf = async (cache: CredentialCache) => decodeJwt(await tokenOf(cache)).sub;
const skip = (seconds: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + seconds * 1000 });

describe('an exec plugin', () => {
  const running = (script: string) => ({
    apiVersion: 'client.authentication.k8s.io/v1',
    command: 'sh',
    args: ['-c', script],
  });
  const answering = (token: string, more = '') => running(`echo '{"status":{"token":"'${token}'"${more}}}'`);

  it('is told the CA itself and its own extension', async () => {
    const script = 'console.log(JSON.stringify({ status: { token: process.env.KUBERNETES_EXEC_INFO } }))';
    const exec = {
      ...running(''),
      command: process.execPath,
      args: ['-e', script],
      provideClusterInfo: true,
    };
    const extensions = [
      { name: 'other', extension: { private: true } },
      { name: 'client.authentication.k8s.io/exec', extension: { audience: 'prod' } },
    ];
    const cluster = { 'certificate-authority': write('ca', 'PEM'), 'tls-server-name': 'api', extensions };
    expect(JSON.parse(await tokenOf(cacheOf(kubeconfigWith({ exec }, cluster)))).spec.cluster).toEqual({
      server: 'https://127.0.0.1:1',
      'tls-server-name': 'api',
      'certificate-authority-data': btoa('PEM'),
      config: { audience: 'prod' },
    });
  });

  it('is run again when its token expires, and not before', async () => {
    const expiry = `,"expirationTimestamp":"${new Date(Date.now() + 40_000).toISOString()}"`;
    const caches = [expiry, ''].map((more) => cacheOf(kubeconfigWith({ exec: answering('$$', more) })));
    const [expiring, lasting] = await Promise.all(caches.map(tokenOf));
    skip(41);
    expect(await tokenOf(caches[0])).not.toBe(expiring);
    skip(3600);
    expect(await tokenOf(caches[1])).toBe(lasting);
  });

  it('is not run for a user who has a token', async () => {
    expect(await tokenOf(cacheOf(kubeconfigWith({ token: 'static', exec: running('exit 1') })))).toBe(
      'static',
    );
  });

  it('shows where to log in while it waits', async () => {
    const done = path.join(scratchFolder(), 'done');
    const stderr = vi
      .spyOn(process.stderr, 'write')
      .mockImplementation(() => (writeFileSync(done, ''), true));
    const exec = running(
      `echo Enter the code >&2; until [ -e ${done} ]; do sleep 0.1; done; echo '{"status":{"token":"t"}}'`,
    );
    expect(await tokenOf(cacheOf(kubeconfigWith({ exec })))).toBe('t');
    expect(stderr).toHaveBeenCalledWith('Enter the code\n');
  });

  it.for([
    ['echo MARKER', /: its output is not an ExecCredential in JSON$/],
    [`echo '{"status":{}}'`, /neither a token nor a certificate/],
    ['read password', /it ended with exit code 1/],
  ] as const)('fails with the cause when it does: %s', async ([script, message]) => {
    await expect(cacheOf(kubeconfigWith({ exec: running(script) })).get()).rejects.toThrow(message);
  });
});

describe('static credentials', () => {
  it('are never sent over plain HTTP', async () => {
    const cache = cacheOf(kubeconfigWith({ token: 'secret', as: 'carol' }, { server: 'http://127.0.0.1:1' }));
    expect((await cache.get()).headers).toEqual({ 'Impersonate-User': 'carol' });
  });

  it('come from the token file, or from the token while there is no file', async () => {
    expect(
      await tokenOf(cacheOf(kubeconfigWith({ token: 'inline', tokenFile: write('token', 'filed\n') }))),
    ).toBe('filed');
    expect(await tokenOf(cacheOf(kubeconfigWith({ token: 'inline', tokenFile: 'absent' })))).toBe('inline');
  });
});

describe('the oidc auth-provider', () => {
  async function loggedIn(settings: object = {}, options?: EndpointOptions) {
    const provider = await startTokenEndpoint(options);
    const config = {
      'idp-issuer-url': provider.issuer,
      'client-id': ODD_CLIENT.id,
      'client-secret': ODD_CLIENT.secret,
      'id-token': idToken('id-0', -60),
      'refresh-token': 'refresh-0',
      'extra-scopes': 'groups',
      ...settings,
    };
    const kubeconfig = kubeconfigWith({ 'auth-provider': { name: 'oidc', config } });
    return { ...provider, kubeconfig, saved: () => loadContext({ kubeconfig }).user['auth-provider'].config };
  }

  it('uses a token until it is about to expire, and then refreshes it each time', async () => {
    const { kubeconfig, saved } = await loggedIn({ 'id-token': idToken('id-0', 600) });
    const cache = cacheOf(kubeconfig);
    for (const subject of ['id-0', 'id-1', 'id-2']) {
      expect(await subjectOf(cache)).toBe(subject);
      skip(595);
    }
    expect(saved()['refresh-token']).toBe('refresh-2');
  });

  it('saves the new tokens through a link, and keeps the mode and the other settings', async () => {
    const { kubeconfig, saved } = await loggedIn({ 'id-token': null });
    const link = path.join(scratchFolder(), 'link');
    symlinkSync(kubeconfig, link);
    const token = await tokenOf(cacheOf(link));
    expect(saved()).toMatchObject({ 'id-token': token, 'refresh-token': 'refresh-1' });
    expect(readFileSync(kubeconfig, 'utf8')).toContain('extra-scopes: groups');
    expect([statSync(kubeconfig).mode & 0o777, readdirSync(path.dirname(link))]).toEqual([0o600, ['link']]);
  });

  it('changes nothing in the file but the tokens', async () => {
    const expired = idToken('id-0', -1);
    const { kubeconfig } = await loggedIn({ 'id-token': expired });
    const before = `# Ask before you use this.\n${readFileSync(kubeconfig, 'utf8')}`;
    writeFileSync(kubeconfig, before);
    const token = await tokenOf(cacheOf(kubeconfig));
    expect(readFileSync(kubeconfig, 'utf8')).toBe(
      before.replace(expired, token!).replace('refresh-0', 'refresh-1'),
    );
  });

  it('uses a refresh token once, however many clients share it', async () => {
    const { kubeconfig, seen } = await loggedIn();
    const caches = Array.from({ length: 5 }, () => cacheOf(kubeconfig));
    expect(await Promise.all(caches.map(subjectOf))).toEqual(Array(5).fill('id-1'));
    expect(seen.requests).toBe(1);
  });

  it('is not stopped by the locks of a killed process', async () => {
    const { kubeconfig } = await loggedIn();
    for (const lock of [`${kubeconfig}.lock`, `${kubeconfig}.teardown-lock`]) {
      writeFileSync(lock, '');
      utimesSync(lock, 0, 0);
    }
    expect(await subjectOf(cacheOf(kubeconfig))).toBe('id-1');
  });

  it("trusts the provider's own CA only if the kubeconfig names it", async () => {
    const authority = await createAuthority(scratchFolder());
    const tls = await issueServerCertificate(scratchFolder(), authority);
    const trusting = await loggedIn({ 'idp-certificate-authority-data': btoa(authority.cert) }, { tls });
    expect(await subjectOf(cacheOf(trusting.kubeconfig))).toBe('id-1');
    await expect(cacheOf((await loggedIn({}, { tls })).kubeconfig).get()).rejects.toMatchObject({
      code: 'unreachable',
      message: expect.stringContaining('certificate'),
    });
  });

  it.for([
    ['no ID token', { id_token: undefined }, 'returned no ID token'],
    ['a broken ID token', { id_token: 'broken' }, 'not a JWT'],
  ] as const)('keeps the rotated refresh token of an answer with %s', async ([, answer, message]) => {
    const { kubeconfig, saved } = await loggedIn({}, { answer });
    await expect(cacheOf(kubeconfig).get()).rejects.toThrow(message);
    expect(saved()['refresh-token']).toBe('refresh-1');
  });

  it('keeps a refresh token that is not rotated', async () => {
    const { kubeconfig, saved } = await loggedIn({}, { answer: { refresh_token: undefined } });
    expect([await subjectOf(cacheOf(kubeconfig)), saved()['refresh-token']]).toEqual(['id-1', 'refresh-0']);
  });

  it('does not use a refresh token whose successor it could not save', async () => {
    const { kubeconfig, seen } = await loggedIn();
    const cache = cacheOf(kubeconfig);
    writeFileSync(kubeconfig, '');
    await expect(cache.get()).rejects.toThrow('no longer holds this login');
    expect(seen.requests).toBe(0);
  });

  it("gives the provider's reason for a refusal, and leaves the file alone", async () => {
    const { kubeconfig } = await loggedIn({ 'refresh-token': 'revoked' });
    const before = readFileSync(kubeconfig, 'utf8');
    await expect(cacheOf(kubeconfig).get()).rejects.toThrow(
      'did not refresh the token (Token is not active)',
    );
    expect(readFileSync(kubeconfig, 'utf8')).toBe(before);
  });
});
