import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { inClusterContext } from '@/lib/cluster/kube/in-cluster';
import { loadContext, withLatestToken } from '@/lib/cluster/kube/kubeconfig';
import { scratchFolder } from '../../support/cli';

function file(content: object | string | Buffer) {
  const name = path.join(scratchFolder(), 'config');
  writeFileSync(name, typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content));
  return name;
}

const config = (name: string, port: number, user = {}) => ({
  'current-context': name,
  clusters: [{ name: 'shared', cluster: { server: `https://127.0.0.1:${port}/` } }],
  users: [{ name, user }],
  contexts: [{ name, context: { cluster: 'shared', user: name, namespace: `${name}-team` } }],
});

describe('kubeconfig', () => {
  it('merges several files as kubectl does: the first to set a name wins, and an absent file is skipped', () => {
    const env = {
      KUBECONFIG: [path.join(scratchFolder(), 'absent'), file(config('one', 1)), file(config('two', 2))].join(
        path.delimiter,
      ),
    };
    expect(loadContext({}, env)).toMatchObject({
      name: 'one',
      server: 'https://127.0.0.1:1',
      namespace: 'one-team',
    });
    expect(loadContext({ context: 'two' }, env)).toMatchObject({
      name: 'two',
      server: 'https://127.0.0.1:1',
    });
  });

  it('prefers --kubeconfig to KUBECONFIG, and that to the home folder', () => {
    const HOME = scratchFolder();
    mkdirSync(path.join(HOME, '.kube'));
    writeFileSync(path.join(HOME, '.kube', 'config'), stringify(config('home', 1)));
    const KUBECONFIG = file(config('listed', 2));
    expect(loadContext({}, { HOME }).name).toBe('home');
    expect(loadContext({}, { HOME, KUBECONFIG }).name).toBe('listed');
    expect(loadContext({ kubeconfig: file(config('given', 3)) }, { HOME, KUBECONFIG }).name).toBe('given');
  });

  it('reads paths relative to the file that has them', () => {
    const kubeconfig = file(config('one', 1, { tokenFile: 'token', exec: { command: './plugin' } }));
    const beside = (name: string) => path.join(path.dirname(kubeconfig), name);
    expect(loadContext({ kubeconfig }).user).toMatchObject({
      tokenFile: beside('token'),
      exec: { command: beside('plugin') },
    });
  });

  it.for<[string, (text: string) => string | Buffer]>([
    ['CR line ends', (text) => text.replaceAll('\n', '\r')],
    ['CRLF line ends', (text) => text.replaceAll('\n', '\r\n')],
    ['UTF-16, as PowerShell writes it', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['a second document', (text) => `${text}---\n${stringify(config('two', 2))}`],
    ['a merge key', (text) => text.replace('token: secret', '<<: { token: secret }')],
    ['a boolean of YAML 1.1', (text) => text.replace(/( +)server:/, '$1insecure-skip-tls-verify: no\n$&')],
  ])('reads a file with %s', ([, change]) => {
    const kubeconfig = file(change(stringify(config('one', 1, { token: 'secret' }))));
    const { server, user, namespace, cluster } = loadContext({ kubeconfig });
    expect([server, user, namespace]).toEqual(['https://127.0.0.1:1', { token: 'secret' }, 'one-team']);
    expect(cluster['insecure-skip-tls-verify']).toBeFalsy();
  });

  it('does not choose between two entries of one name in one file', () => {
    const twice = config('one', 1);
    twice.clusters.push(...config('two', 2).clusters);
    expect(() => loadContext({ kubeconfig: file(twice) })).toThrow('has two clusters named "shared"');
  });

  it.for([
    [{}, { token: 'a', username: 'b' }, 'sets both token and username'],
    [{ 'certificate-authority': 'ca', 'insecure-skip-tls-verify': true }, {}, 'and insecure-skip-tls-verify'],
    [{}, { 'client-certificate': 'cert' }, 'no client-key'],
    [{}, { 'as-groups': ['viewers'] }, 'names no user'],
    [{}, { 'auth-provider': { name: 'gcp' } }, 'use an exec plugin'],
  ] as const)('refuses %j with %j, as kubectl does', ([cluster, user, message]) => {
    const content = config('one', 1, user);
    Object.assign(content.clusters[0].cluster, cluster);
    expect(() => loadContext({ kubeconfig: file(content) })).toThrow(message);
  });

  it.for([
    [{}, 'http://localhost:8001'],
    [{ token: 'secret' }, 'https://localhost:8001'],
  ] as const)('with the user %j, takes a server without a scheme for %s', ([user, server]) => {
    const content = config('one', 1, user);
    content.clusters[0].cluster.server = 'localhost:8001';
    expect(loadContext({ kubeconfig: file(content) }).server).toBe(server);
  });

  it('never falls back to localhost', () => {
    expect(() => loadContext({}, { HOME: scratchFolder() })).toThrow(/No kubeconfig was found/);
    expect(
      inClusterContext(
        { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: '1' },
        scratchFolder(),
      ),
    ).toBeUndefined();
  });

  it('takes the token of a new login, unless it is for another server or user, or cannot be read', () => {
    const kubeconfig = file(config('one', 1, { token: 'old' }));
    const context = loadContext({ kubeconfig });
    const tokenAfter = (content: string) => {
      writeFileSync(kubeconfig, content);
      return withLatestToken(context).user.token;
    };
    expect(tokenAfter(stringify(config('one', 1, { token: 'new' })))).toBe('new');
    expect(tokenAfter(stringify(config('one', 2, { token: 'elsewhere' })))).toBe('old');
    const asAdmin = config('one', 1, { token: 'admin' });
    asAdmin.users[0].name = asAdmin.contexts[0].context.user = 'admin';
    expect(tokenAfter(stringify(asAdmin))).toBe('old');
    expect(tokenAfter('users: [')).toBe('old');
  });

  it('names the fault, and does not quote a broken line', () => {
    expect(() => loadContext({ kubeconfig: file(config('one', 1)), context: 'typo' })).toThrow(
      'has no context named "typo"',
    );
    expect(() => loadContext({ kubeconfig: file(config('one', 1)), context: '' })).toThrow('named ""');
    expect(() => loadContext({ kubeconfig: 'absent' })).toThrow('There is no kubeconfig at absent.');
    expect(() => loadContext({ kubeconfig: file({ ...config('one', 1), users: [] }) })).toThrow(
      'the user "one", which is not defined',
    );
    expect(() => loadContext({ kubeconfig: file('users: [{ token: "MARKER') })).toThrow(
      /^(?![^]*MARKER)[^]*cannot be read/,
    );
  });
});
