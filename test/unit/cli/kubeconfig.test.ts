import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { inClusterContext } from '@/lib/cluster/kube/in-cluster';
import { loadContext, withLatestToken } from '@/lib/cluster/kube/kubeconfig';
import { scratchFolder } from '../../support/cli';

function file(content: object | string) {
  const name = path.join(scratchFolder(), 'config');
  writeFileSync(name, typeof content === 'string' ? content : stringify(content));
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
