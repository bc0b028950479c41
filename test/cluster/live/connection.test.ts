import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { realClock } from '@/lib/cluster/clock';
import { inClusterContext } from '@/lib/cluster/kube/in-cluster';
import { KubeCluster } from '@/lib/cluster/kube/kube-cluster';
import type { KubeContext } from '@/lib/cluster/kube/kube-context';
import { loadContext } from '@/lib/cluster/kube/kubeconfig';
import { refOf } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest } from '@/lib/sandbox/platforms/builders';
import { statusOf } from '@/lib/source/source-status';
import { WatchedSource } from '@/lib/source/watched-source';
import { runCli, scratchFolder } from '../../support/cli';
import { eventually } from '../../support/control-plane';
import { planeForFile } from '../../support/plane-for-file';
import { connectProxy, gateway, socksProxy } from '../../support/proxies';

const plane = planeForFile({ crossplane: false, controllerManager: false });

function write(name: string, content: string, folder = scratchFolder()) {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

function kubeconfigWith(user: object, cluster: object = {}) {
  const config = {
    'current-context': 'test',
    clusters: [
      { name: 'test', cluster: { server: plane.server, 'certificate-authority': plane.caFile, ...cluster } },
    ],
    users: [{ name: 'test', user }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  };
  return write('config', stringify(config));
}

function open(context: KubeContext) {
  const cluster = new KubeCluster(context);
  onTestFinished(() => cluster.close());
  return cluster;
}

async function closing<Proxy extends { close: () => void }>(starting: Promise<Proxy>) {
  const proxy = await starting;
  onTestFinished(proxy.close);
  return proxy;
}

const connect = (user: object, cluster?: object) =>
  open(loadContext({ kubeconfig: kubeconfigWith(user, cluster) }));
const userOf = async (cluster: KubeCluster) => (await cluster.identify()).user;
const token = () => ({ token: plane.tokenFor('teardown') });

/** An exec plugin that notes each call, and answers with the next of the given statuses. */
function plugin(...statuses: object[]) {
  const log = write('calls', '');
  const script = `const fs = require('fs'), { apiVersion } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    const status = ${JSON.stringify(statuses)}[fs.readFileSync(process.env.LOG, 'utf8').length];
    fs.appendFileSync(process.env.LOG, '.');
    console.log(JSON.stringify({ apiVersion, kind: 'ExecCredential', status }));`;
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: process.execPath,
    args: ['-e', script],
    env: [{ name: 'LOG', value: log }],
  };
  return { exec, calls: () => readFileSync(log, 'utf8').length };
}

describe('credentials', () => {
  it('takes a token, a token file or a client certificate', async () => {
    const { certFile, keyFile } = await plane.clientCertificate('certified');
    expect(await userOf(connect(token()))).toBe('teardown');
    expect(await userOf(connect({ tokenFile: write('token', `${plane.tokenFor('alice')}\n`) }))).toBe(
      'alice',
    );
    expect(await userOf(connect({ 'client-certificate': certFile, 'client-key': keyFile }))).toBe(
      'certified',
    );
  });

  it('starts an exec plugin once for many requests, and again when its token is refused', async () => {
    const expirationTimestamp = '2999-01-01T00:00:00Z';
    const { exec, calls } = plugin(
      { token: 'revoked', expirationTimestamp },
      { token: plane.tokenFor('bob') },
    );
    const cluster = connect({ exec });
    expect(await Promise.all(Array.from({ length: 10 }, () => userOf(cluster)))).toEqual(
      Array(10).fill('bob'),
    );
    expect(calls()).toBe(2);
  });

  it('blames the credentials every time, though the server closes the connection at each refusal', async () => {
    for (let round = 0; round < 30; round += 1) {
      const cluster = connect({ token: 'expired' });
      const answers = await Promise.allSettled([cluster.identify(), cluster.discover(), cluster.identify()]);
      expect(answers).toMatchObject(Array(3).fill({ reason: { code: 'bad-credentials' } }));
    }
  });

  it('takes a client certificate from an exec plugin', async () => {
    const { cert, key } = await plane.clientCertificate('plugged');
    expect(
      await userOf(connect({ exec: plugin({ clientCertificateData: cert, clientKeyData: key }).exec })),
    ).toBe('plugged');
  });

  it('impersonates the user and every group that the kubeconfig names', async () => {
    const access = { verb: 'delete', type: BUILT_IN.namespace };
    const cluster = connect({ ...token(), as: 'carol', 'as-groups': ['developers', 'system:masters'] });
    expect([await userOf(cluster), await cluster.can(access)]).toEqual(['carol', true]);
    expect(await connect({ ...token(), as: 'carol', 'as-groups': ['developers'] }).can(access)).toBe(false);
  });

  it('impersonates a name that is not ASCII', async () => {
    expect(await userOf(connect({ ...token(), as: 'zoë-李' }))).toBe('zoë-李');
  });

  it("uses a Pod's service account", async () => {
    const folder = scratchFolder();
    Object.entries({ token: plane.tokenFor('operator'), 'ca.crt': plane.ca, namespace: 'home' }).forEach(
      ([name, content]) => write(name, content, folder),
    );
    const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: new URL(plane.server).port };
    expect(await open(inClusterContext(env, folder)!).identify()).toMatchObject({
      user: 'operator',
      defaultNamespace: 'home',
    });
  });

  it.for([
    [
      'an expired token',
      () => [{ token: 'expired' }],
      /refused the credentials .*may have expired.*\nLog in again/,
    ],
    [
      'no credentials',
      () => [{}],
      /refused to list its kinds.*system:anonymous.*\nCheck that the kubeconfig/,
    ],
    [
      'a failing plugin',
      () => [
        {
          exec: {
            command: process.execPath,
            args: ['-e', 'console.error("SSO session expired"); process.exit(1)'],
          },
        },
      ],
      /from the plugin .*SSO session expired\nLog in again/,
    ],
    [
      'an absent plugin',
      () => [{ exec: { command: 'no-such-plugin', installHint: 'Install it first.' } }],
      /"no-such-plugin".*ENOENT\nInstall it first/,
    ],
    [
      'an unknown authority',
      () => [token(), { 'certificate-authority': null }],
      /cannot be reached: .*certificate.*\nCheck the certificates/,
    ],
  ] as const)('names the cause of %s, with no stack trace', async ([, settings, message]) => {
    const [user, cluster] = settings();
    const { code, stderr } = await runCli([
      'delete',
      'ns/default',
      '--yes',
      '--kubeconfig',
      kubeconfigWith(user, cluster),
    ]);
    expect(stderr).toMatch(message);
    expect([code, stderr.trimEnd().split('\n').length]).toEqual([1, 2]);
  });
});

describe('proxies', () => {
  it('goes through an HTTP proxy with a login, and through SOCKS', async () => {
    const [http, socks] = [await closing(connectProxy(plane, 'me:p@ss')), await closing(socksProxy(plane))];
    expect(await userOf(connect(token(), { 'proxy-url': `http://me:p%40ss@127.0.0.1:${http.port}` }))).toBe(
      'teardown',
    );
    expect(await userOf(connect(token(), { 'proxy-url': `socks5://127.0.0.1:${socks.port}` }))).toBe(
      'teardown',
    );
    expect([http.connections(), socks.connections()]).toEqual([1, 1]);
    await expect(userOf(connect(token(), { 'proxy-url': `http://127.0.0.1:${http.port}` }))).rejects.toThrow(
      'answered 407',
    );
  });

  it('takes a proxy with no scheme from the environment', async () => {
    const proxy = await closing(connectProxy(plane, 'me:secret'));
    // Only the proxy is given this name, and it leads to the test's API server.
    const kubeconfig = kubeconfigWith(token(), {
      server: 'https://cluster.invalid',
      'tls-server-name': 'localhost',
    });
    vi.stubEnv('HTTPS_PROXY', `me:secret@127.0.0.1:${proxy.port}`).stubEnv('NO_PROXY', '10.0.0.0/8');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await userOf(open(loadContext({ kubeconfig })))).toBe('teardown');
  });

  it('deletes through an HTTP/1.1 gateway under a path, with the precondition intact', async () => {
    const { port } = await closing(gateway(plane, '/k8s/clusters/one'));
    const kubeconfig = kubeconfigWith({}, { server: `http://127.0.0.1:${port}/k8s/clusters/one` });
    const created = await plane.admin.create(manifest(BUILT_IN.configMap, { name: 'behind-gateway' }));
    await expect(
      open(loadContext({ kubeconfig })).delete({ ...refOf(created), uid: 'another' }),
    ).rejects.toMatchObject({ status: 409 });
    expect((await runCli(['--kubeconfig', kubeconfig, 'delete', 'cm/behind-gateway', '--yes'])).code).toBe(0);
    expect(await plane.get(created)).toBeUndefined();
  });

  it('says that it is stale when the connection is cut, and then catches up', async () => {
    const proxy = await closing(socksProxy(plane));
    const doomed = await plane.admin.create(manifest(BUILT_IN.configMap, { name: 'doomed' }));
    const source = await WatchedSource.open(
      connect(token(), { 'proxy-url': `socks5://127.0.0.1:${proxy.port}` }),
      realClock,
    );
    onTestFinished(() => source.close());
    await source.synced;
    // A watch that was still opening would fail on its own account.
    await plane.admin.create(manifest(BUILT_IN.configMap, { name: 'probe' }));
    await eventually('the watch', () => source.graph.find({ ...refOf(doomed), name: 'probe' }));
    const states = new Set<string>();
    source.subscribe(() => states.add(statusOf(source).state));

    proxy.cut();
    await plane.admin.delete(refOf(doomed));
    const added = await plane.admin.create(manifest(BUILT_IN.configMap, { name: 'added' }));
    await eventually(
      'a fresh view',
      () => source.graph.find(refOf(added)) && statusOf(source).state === 'live',
    );
    expect(source.graph.find(refOf(doomed))).toBeUndefined();
    expect([...states]).toEqual(['stale', 'live']);
  });
});
