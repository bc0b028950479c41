import { afterAll, beforeAll, describe, it } from 'vitest';
import { realClock } from '@/lib/cluster/clock';
import type { KubeObject } from '@/lib/model/kube-object';
import { suspensionsOf } from '@/lib/plan/describe';
import { GitOps } from '@/lib/sandbox/gitops';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace, providerConfig } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import {
  applicationSet,
  appProject,
  argoApplication,
  helmRelease,
  kubernetesObject,
  kustomization,
  providerHelmRelease,
  resourceSet,
} from '@/lib/sandbox/platforms/gitops';
import { databaseNamespace } from '@/lib/sandbox/platforms/topologies';
import { pod } from '@/lib/sandbox/platforms/workloads';
import { expectSafe } from '../../support/checks/safety';
import { eventually } from '../../support/control-plane';
import { GITOPS_KINDS, inOps, PROJECT } from '../../support/gitops';
import { targetsOf, teardownOn, writesTo } from '../../support/on-plane';
import { planeForFile } from '../../support/plane-for-file';

const plane = planeForFile({ kinds: GITOPS_KINDS });
const teardown = teardownOn(plane);
let controllers: GitOps;

beforeAll(async () => {
  controllers = new GitOps(plane.admin, realClock);
  await controllers.ready;
  await plane.apply([namespace('ops'), PROJECT]);
});
afterAll(() => controllers?.stop());

const configMap = (name: string, meta = {}) => manifest(BUILT_IN.configMap, { ...inOps(name), ...meta });
const uidOf = async (object: KubeObject) => (await plane.get(object))?.metadata.uid;

describe.concurrent('under GitOps', () => {
  it('blocks what would come back, suspends its managers if asked, and says how to resume them', async ({
    expect,
  }) => {
    const settings = configMap('healed-settings');
    const set = applicationSet(inOps('healed-set'), [argoApplication(inOps('healed-app'), [settings])]);
    await plane.apply([kustomization(inOps('healed-root'), [set])]);
    const first = await uidOf(settings);
    await plane.kubectl(['delete', ...targetsOf(settings), '--wait=false']);
    await eventually(
      'a plain delete to be undone',
      async () => ![first, undefined].includes(await uidOf(settings)),
    );

    const command = ['delete', ...targetsOf(settings), '--yes'];
    const blocked = await teardown.run(command);
    expect(blocked.code).toBe(3);
    expect(blocked.stdout).toMatch(
      /Application\/healed-app .* would bring it straight back[^]*--suspend-managers/,
    );
    expect(await writesTo(plane, 'healed')).toEqual([]);

    const { code, stdout } = await teardown.run([...command, '--suspend-managers']);
    expect(code).toBe(0);
    const writes = (await writesTo(plane, 'healed')).map(({ name }) => name);
    expect([...new Set(writes)]).toEqual(['healed-root', 'healed-set', 'healed-app', 'healed-settings']);
    expect(await plane.get(settings)).toBeUndefined();

    const resumes = [...stdout.matchAll(/^ +kubectl (--kubeconfig=\S+ --context=\S+ patch .* -p) '(.*)'$/gm)];
    expect(resumes).toHaveLength(3);
    for (const [, words, patch] of resumes) await plane.kubectl([...words!.split(' '), patch!]);
    await eventually('it to come back once they are resumed', () => plane.get(settings));
    expect((await plane.get(set))?.spec).toEqual(set.spec);
  });

  it('takes an Application down in our order, with its project last', async ({ expect }) => {
    const { objects, schema, database, namespace: home } = databaseNamespace({ prefix: 'app' });
    const project = appProject(inOps('app-project'));
    const config = providerConfig(GITOPS.objectConfig, { name: 'app-here' });
    const [ofObject, ofChart] = [configMap('app-manifest'), configMap('app-chart')];
    const nested = [
      config,
      kubernetesObject({ name: 'app-object' }, config, ofObject),
      helmRelease(inOps('app-release'), [ofChart]),
    ];
    const app = argoApplication(inOps('app'), [...objects, ...nested], { project: 'app-project' });
    await plane.apply([project, app]);

    const { code, answer } = await teardown.json(['delete', ...targetsOf(project, app), '--yes']);
    expect({ code, status: answer.status, suspended: answer.suspended }).toEqual({
      code: 0,
      status: 'done',
      suspended: [],
    });
    const history = await plane.history();
    const chain = [schema, database, home, app, project];
    expect(chain.slice(1).filter((next, index) => !history.wasGoneBefore(chain[index]!, next))).toEqual([]);
    expect(await Promise.all([ofObject, ofChart, config].map(uidOf))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(plane.cloud.remaining('/app-')).toEqual([]);
    await expectSafe(plane, {
      prefix: 'app',
      approved: answer.steps,
      suspended: suspensionsOf(answer.steps),
    });
  });

  it('takes a ResourceSet down with the Release in it, whose uninstall takes its chart', async ({
    expect,
  }) => {
    const config = providerConfig(CATALOG.v1.providers.helm.config, { name: 'tenant-here' });
    const ofChart = configMap('tenant-chart');
    const kept = configMap('tenant-kept', { annotations: { 'fluxcd.controlplane.io/prune': 'disabled' } });
    const release = providerHelmRelease(inOps('tenant-release'), config, [ofChart]);
    const set = resourceSet(inOps('tenant'), [config, release, kept]);
    await plane.apply([set]);

    const { code, answer } = await teardown.json(['delete', ...targetsOf(set), '--yes']);
    expect([code, answer.status, answer.suspended]).toEqual([0, 'done', []]);
    expect(answer.steps.map(({ ref }) => ref.name)).toContain('tenant-chart');
    const history = await plane.history();
    expect([history.wasGoneBefore(release, config), history.wasGoneBefore(config, set)]).toEqual([
      true,
      true,
    ]);
    expect(await Promise.all([ofChart, kept].map(uidOf))).toEqual([undefined, expect.any(String)]);
  });

  it('finishes a Kustomization on another machine, though the first run left it suspended', async ({
    expect,
  }) => {
    const held = configMap('flux-held', { finalizers: ['example.org/hold'] });
    const account = manifest(BUILT_IN.serviceAccount, inOps('flux-account'));
    const flux = kustomization(inOps('flux'), [held], { serviceAccountName: 'flux-account' });
    await plane.apply([account, flux]);
    const command = ['delete', ...targetsOf(account, flux), '--yes'];
    const killed = teardown.start(command);
    await eventually('the first delete', async () => (await plane.get(held))?.metadata.deletionTimestamp);
    killed.child.kill('SIGKILL');
    await killed.ended;
    expect((await plane.get(flux))?.spec).toMatchObject({ suspend: true });

    const second = teardown.start(command);
    await eventually('its plan', () => second.output.stdout.includes('3 objects to remove'));
    await plane.admin.patch({ ...held, ...held.metadata }, { metadata: { finalizers: null } });
    expect((await second.ended).code).toBe(0);
    const history = await plane.history();
    expect([history.wasGoneBefore(held, flux), history.wasGoneBefore(flux, account)]).toEqual([true, true]);
  });

  it('ends as recreated, naming a manager that it took to be elsewhere', async ({ expect }) => {
    const settings = configMap('hub-settings');
    await plane.apply([
      kustomization(inOps('hub-app'), [settings], { kubeConfig: { secretRef: { name: 'spoke' } } }),
    ]);
    const { code, answer } = await teardown.json(['delete', ...targetsOf(settings), '--yes']);
    expect(code).toBe(3);
    expect(answer).toMatchObject({
      status: 'recreated',
      message: expect.stringContaining('Kustomization/hub-app (in ops) made it again'),
      warnings: [{ code: 'manager-unknown' }],
    });
  });

  it('stops at keep marks and guard rails until each is overridden', async ({ expect }) => {
    const inside = (name: string) => ({ name, namespace: 'tools' });
    await plane.apply([
      namespace('tools'),
      pod({ ...inside('server'), labels: { 'app.kubernetes.io/name': 'teardown' } }),
      configMap('', { ...inside('kept'), annotations: { 'helm.sh/resource-policy': 'keep' } }),
    ]);
    const { code, answer } = await teardown.json(['delete', 'ns/tools', '--yes']);
    expect([code, answer.blockers.map(({ code }) => code)]).toEqual([3, ['guard-rail', 'keep-mark']]);
    expect(await writesTo(plane, 'tools')).toEqual([]);
    const overrides = ['--override', 'guard-rails', '--override', 'keep-marks'];
    expect((await teardown.run(['delete', 'ns/tools', '--yes', ...overrides])).code).toBe(0);
    expect(await plane.get(namespace('tools'))).toBeUndefined();
  });

  it.for(['default', 'kube-system', 'kube-public'])(
    'is right that nobody can delete %s',
    async (name, { expect }) => {
      const deleting = plane.admin.delete({ apiVersion: 'v1', kind: 'Namespace', name });
      await expect(deleting).rejects.toThrow('this namespace may not be deleted');
    },
  );
});
