import { describe, expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace, ownedBy } from '@/lib/sandbox/platforms/builders';
import { argoApplication, kustomization } from '@/lib/sandbox/platforms/gitops';
import { workload } from '@/lib/sandbox/platforms/workloads';
import { runCli } from '../../support/cli';
import { codesOf, configMap, inOps, underGitOps } from '../../support/gitops';
import { resource, xr } from '../../support/manifests';
import { stepNamed } from '../../support/order';

const KEEP = { 'helm.sh/resource-policy': 'keep' };
const shop = namespace('shop');

describe('a keep mark', () => {
  it.for([
    configMap('kept', { 'argocd.argoproj.io/sync-options': 'Delete=false' }),
    configMap('kept', { 'argocd.argoproj.io/sync-options': 'Delete=confirm' }),
    configMap('kept', { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }),
    configMap('kept', {}, { 'kustomize.toolkit.fluxcd.io/prune': 'Disabled' }),
    configMap('kept', KEEP),
  ])('blocks its object and its namespace until it is overridden (%#)', async (kept) => {
    const { plan, tearDown } = await underGitOps([kept]);
    for (const target of [kept, shop]) {
      const { blockers } = await plan([target], { override: ['guard-rails'] });
      expect(blockers).toMatchObject([
        { code: 'keep-mark', subject: { name: 'kept' }, override: 'keep-marks' },
      ]);
    }
    const run = await tearDown([shop], { override: ['keep-marks'] });
    expect(run.status).toBe('done');
    expect(run.steps.find(({ ref }) => ref.name === 'kept')?.overrides).toEqual(['keep-marks']);
  });

  it('in the sync options of an Application is for each object that has none of its own', async () => {
    const source = [
      configMap('kept'),
      configMap('free', { 'argocd.argoproj.io/sync-options': 'Delete=true' }),
    ];
    const app = argoApplication(inOps('app'), source, { syncPolicy: { syncOptions: ['Delete=false'] } });
    const { plan, tearDown } = await underGitOps([app]);
    expect((await plan([app])).blockers).toMatchObject([
      {
        code: 'keep-mark',
        message: expect.stringContaining('marks ConfigMap/kept (in shop) to be kept'),
        hint: expect.stringContaining('To keep it, delete the manager without its cascade'),
      },
    ]);
    expect((await tearDown([app], { override: ['keep-marks'] })).status).toBe('done');
  });

  it('is not taken for a copy of one on a parent that is already going', async () => {
    const parent = configMap('parent', KEEP);
    parent.metadata.finalizers = ['example.org/hold'];
    const { plan, tryDelete } = await underGitOps([parent, ownedBy(parent, configMap('child', KEEP))]);
    expect((await plan([parent])).blockers).toMatchObject([{ subject: { name: 'parent' } }]);
    expect(await tryDelete(parent)).toBe(true);
    expect((await plan([parent])).blockers).toMatchObject([{ subject: { name: 'child' } }]);
  });

  it('that is set after the review is not covered by the override', async () => {
    const { plan, patch, start } = await underGitOps([configMap('kept', KEEP), configMap('later')]);
    const { id } = await plan([shop], { override: ['keep-marks'] });
    await patch(configMap('later'), { metadata: { annotations: KEEP } });
    await expect(start(id)).rejects.toThrow('ConfigMap/later (in shop) is marked to be kept');
  });
});

describe('the guard rails', () => {
  const deployment = (name: string) => manifest(BUILT_IN.deployment, inOps(name));
  const OVERRIDE = { override: ['guard-rails' as const] };

  it('block a tool that a manager would prune without its namespace, and then keep it until last', async () => {
    const account = manifest(BUILT_IN.serviceAccount, inOps('account'));
    const install = argoApplication(inOps('install'), [deployment('crossplane'), account]);
    const root = argoApplication(inOps('root'), [install, xr('stack', resource('part'))]);
    const { plan, tearDown } = await underGitOps([root]);
    expect((await plan([root])).blockers).toMatchObject([
      { code: 'guard-rail', subject: { name: 'crossplane' } },
    ]);
    expect(await plan([root], OVERRIDE)).toRemoveInOrder('stack', 'crossplane', 'install');
    expect(await plan([root], OVERRIDE)).toRemoveInOrder('stack', 'account');
    expect(await tearDown([root], OVERRIDE)).toMatchObject({ status: 'done', warnings: [] });
  });

  it('once overridden, keep Flux until its Kustomization is gone, and warn that Argo CD cannot do that', async () => {
    const flux = kustomization(inOps('flux'), [deployment('kustomize-controller')]);
    const argo = argoApplication(inOps('argo'), [deployment('argocd')]);
    const { plan, tearDown } = await underGitOps([flux, argo]);
    expect(await plan([flux], OVERRIDE)).toRemoveInOrder('flux', 'kustomize-controller');
    expect(await tearDown([flux], OVERRIDE)).toMatchObject({ status: 'done', warnings: [] });
    expect(codesOf((await plan([argo], OVERRIDE)).warnings)).toEqual(['order-not-kept']);
  });

  it.for([
    { tool: 'Crossplane', name: 'crossplane' },
    { tool: 'Argo CD', name: 'cd', labels: { 'app.kubernetes.io/part-of': 'argocd' } },
    { tool: 'Flux', name: 'kustomize-controller' },
    { tool: 'Teardown', name: 'renamed', labels: { 'app.kubernetes.io/name': 'teardown' } },
  ])(
    'block the namespace that $tool runs in, even by cascade, until overridden',
    async ({ tool, ...meta }) => {
      const manager = kustomization(inOps('infra'), [namespace('tools')]);
      const { plan, tearDown, simulation, wait } = await underGitOps([manager]);
      await wait(simulation.apply(workload({ ...meta, namespace: 'tools' })));
      expect((await plan([manager], { override: ['keep-marks'] })).blockers).toMatchObject([
        {
          code: 'guard-rail',
          message: expect.stringContaining(`${tool} runs in Namespace/tools, as Deployment/`),
        },
      ]);
      expect(stepNamed(await plan([manager], { override: ['guard-rails'] }), 'tools').overrides).toEqual([
        'guard-rails',
      ]);
      expect((await tearDown([manager], { override: ['guard-rails'] })).status).toBe('done');
    },
  );

  it.for(['default', 'kube-system', 'kube-public'])(
    'offer no override for %s, which would only be emptied',
    async (name) => {
      const { plan } = await underGitOps([namespace('kube-public')]);
      const { blockers } = await plan([namespace(name)], { override: ['guard-rails'] });
      expect(blockers.map(({ code, override }) => [code, override])).toEqual([['guard-rail', undefined]]);
    },
  );
});

it('refuses an override that it does not know', async () => {
  const { code, stderr } = await runCli(['plan', 'ns/team', '--override', 'everything']);
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('keep-marks, guard-rails, missing-controller, deletion-protection'),
  ]);
});

describe('what cannot be read', () => {
  const hiding = (hidden: string) => (real) => ({
    follow: (kind, observer, options) =>
      kind.kind === hidden
        ? observer.fail(new ApiError(403, 'Forbidden', 'not allowed'))
        : real.follow(kind, observer, options),
  });

  it("does not hide a tool's usual namespace", async () => {
    const { plan } = await underGitOps([namespace('flux-system')], hiding('Deployment'));
    expect(codesOf((await plan([namespace('flux-system')])).blockers)).toEqual(['guard-rail']);
  });

  it('blocks a manager that would destroy it, and is otherwise named', async () => {
    const app = argoApplication(inOps('app'), [
      resource('database'),
      manifest(BUILT_IN.service, inOps('web')),
    ]);
    const blocked = await (await underGitOps([app], hiding('Subnet'))).plan([app]);
    expect(blocked.blockers).toMatchObject([{ code: 'unread', cause: { name: 'database' } }]);
    const warned = await (await underGitOps([app], hiding('Service'))).plan([app]);
    expect(warned.blockers).toEqual([]);
    expect(warned.warnings).toContainEqual(
      expect.objectContaining({ subject: expect.objectContaining({ name: 'web' }) }),
    );
  });
});

describe('a manager in another cluster', () => {
  const tracked = configMap('tracked', {
    'argocd.argoproj.io/tracking-id': 'hub-app:/ConfigMap:shop/tracked',
  });

  it('is a warning, and the run is done if nothing comes back', async () => {
    const run = await (await underGitOps([tracked])).tearDown([tracked]);
    expect([run.status, codesOf(run.warnings), run.message]).toEqual([
      'done',
      ['manager-unknown'],
      undefined,
    ]);
  });

  it('is named if the target comes back a moment after it went', async () => {
    const { plan, start, ended, clock, simulation, teardowns, wait } = await underGitOps([tracked]);
    const id = await start((await plan([tracked])).id);
    await clock.advance(5000);
    expect(await teardowns.get(id)).toMatchObject({
      message: expect.stringContaining('keeps watching'),
      steps: [{ state: 'gone' }],
    });
    await wait(simulation.admin.create(tracked));
    expect(await ended(id)).toMatchObject({
      status: 'recreated',
      message: 'ConfigMap/tracked (in shop) came back. Application/hub-app made it again.',
    });
  });
});
