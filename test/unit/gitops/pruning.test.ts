import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { rehearse } from '@/lib/rehearse/rehearse';
import { GITOPS } from '@/lib/sandbox/gitops/kinds';
import { BUILT_IN, crdOf } from '@/lib/sandbox/kinds';
import { manifest, namespace, providerConfig } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import {
  applicationSet,
  appProject,
  argoApplication,
  helmRelease,
  kubernetesObject,
  kustomization,
  resourceSet,
} from '@/lib/sandbox/platforms/gitops';
import { databaseNamespace } from '@/lib/sandbox/platforms/topologies';
import { codesOf, configMap, inOps, PROJECT, underGitOps } from '../../support/gitops';
import { resource, usage, xr } from '../../support/manifests';
import { namesIn, stepNamed } from '../../support/order';
import { walked } from '../../support/runs';

const here = providerConfig(GITOPS.objectConfig, { name: 'here' });
const account = manifest(BUILT_IN.serviceAccount, inOps('deployer'));
const [a, b] = [configMap('a'), configMap('b')];
const app = (source: KubeObject[], spec = {}) => argoApplication(inOps('app'), source, spec);
const flux = (source: KubeObject[], spec = {}) => kustomization(inOps('app'), source, spec);
const helm = (source: KubeObject[], spec = {}) => helmRelease(inOps('app'), source, spec);
const set = (source: KubeObject[], annotations = {}) => resourceSet({ ...inOps('app'), annotations }, source);
const inWave = (wave: number, object: KubeObject) => {
  const annotations = { ...object.metadata.annotations, 'argocd.argoproj.io/sync-wave': String(wave) };
  return { ...object, metadata: { ...object.metadata, annotations } };
};

describe('a manager as the target', () => {
  it.for<[string, (top: KubeObject) => KubeObject]>([
    ['an Application', (top) => app([top])],
    ['an app of apps', (top) => argoApplication(inOps('apps'), [app([top])])],
    ['an ApplicationSet', (top) => applicationSet(inOps('apps'), [app([top])])],
    ['a Kustomization', (top) => kustomization(inOps('apps'), [flux([top])])],
    ['a HelmRelease', (top) => helm([top])],
    ['a ResourceSet', (top) => set([top])],
    ['an Object', (top) => kubernetesObject({ name: 'app' }, here, top)],
    ['an XR of an Object', (top) => xr('apps', kubernetesObject({ name: 'app' }, here, top))],
  ])('%s goes after all that it prunes, which goes in our order', async ([, managerOf]) => {
    const { top, user, base } = walked();
    const manager = managerOf(top);
    const world = await underGitOps([here, manager]);
    const plan = await world.plan([manager]);
    expect([plan.blockers, plan.warnings]).toEqual([[], []]);
    expect(plan).toRemoveInOrder('user', 'base', 'root', 'claim', 'app');
    expect((await rehearse(world.graph, plan, world.clock.now())).plan.isClean).toBe(true);
    const run = await world.ended(await world.start(plan.id));
    expect(run).toMatchObject({ status: 'done', suspended: [] });
    expect(world.simulation.history.wasGoneBefore(user, base)).toBe(true);
    expect(world.prunedByManagers()).toEqual([]);
    expect(await world.isThereLater(top)).toBe(false);
  });

  it.for([app, flux, helm, set])(
    'empties a namespace of its own before that goes (%#)',
    async (managerOf) => {
      const { objects, schema, database, namespace: home } = databaseNamespace({ prefix: 'db' });
      const manager = managerOf(objects);
      const { tearDown, simulation, isThereLater } = await underGitOps([manager]);
      expect((await tearDown([manager])).status).toBe('done');
      expect(simulation.history.wasGoneBefore(schema, database)).toBe(true);
      expect(simulation.cloud.remaining('/db-')).toEqual([]);
      expect(await isThereLater(home)).toBe(false);
    },
  );

  it.for<[string, KubeObject, string[]]>([
    ['no finalizer', argoApplication({ ...inOps('app'), finalizers: [] }, [a]), []],
    [
      'Delete=false',
      app([a, configMap('kept', { 'argocd.argoproj.io/sync-options': 'Prune=true, Delete=false' })]),
      ['a'],
    ],
    ["Helm's keep under Argo CD", app([a, configMap('kept', { 'helm.sh/resource-policy': 'keep' })]), ['a']],
    ['a CRD under Argo CD', app([a, crdOf(WIDGET)]), ['a']],
    ['prune: false', flux([a], { prune: false }), []],
    ['Orphan', flux([a], { deletionPolicy: 'Orphan' }), []],
    ['a suspended Kustomization', flux([a], { suspend: true }), []],
    [
      'prune: disabled',
      flux([a, configMap('kept', {}, { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' })], {
        prune: false,
        deletionPolicy: 'Delete',
      }),
      ['a'],
    ],
    ['a suspended ResourceSet', set([a], { 'fluxcd.controlplane.io/reconcile': 'Disabled' }), []],
    [
      "Flux Operator's prune: disabled",
      set([a, configMap('kept', { 'fluxcd.controlplane.io/prune': 'disabled' })]),
      ['a'],
    ],
    ["Helm's keep", helm([a, configMap('kept', { 'helm.sh/resource-policy': 'keep' })]), ['a']],
  ])('leaves what its own policy would, and says so: %s', async ([, manager, pruned]) => {
    const { plan, tearDown, simulation } = await underGitOps([manager]);
    const planned = await plan([manager]);
    expect(namesIn(planned)).toEqual([...pruned, 'app']);
    expect([planned.blockers, codesOf(planned.warnings)]).toEqual([[], ['left-behind']]);
    expect((await tearDown([manager])).status).toBe('done');
    expect(simulation.get(planned.warnings[0]!.subject!)).toBeDefined();
  });

  it('knows this cluster under another name, by tracking ids that its list confirms', async () => {
    const manager = app([a], { destination: { server: null, name: 'prod-eu' } });
    const plan = await (await underGitOps([manager])).plan([manager]);
    expect([namesIn(plan), plan.warnings]).toEqual([['a', 'app'], []]);
  });

  it.for([
    { key: 'app.kubernetes.io/instance', others: [], pruned: ['app', 'listed'] },
    { key: 'app.kubernetes.io/instance', others: [a], pruned: ['a', 'app'] },
    { key: 'app', others: [], pruned: ['app'] },
  ])('takes $key for its mark only if it tracks by label (%#)', async ({ key, others, pruned }) => {
    const listed = configMap('listed', {}, { [key]: 'app' });
    const manager = app([listed, ...others]);
    // It was there first, so it has no tracking id.
    expect(namesIn(await (await underGitOps([listed, manager])).plan([manager]))).toEqual(pruned);
  });

  it('warns that it prunes another cluster unseen', async () => {
    const manager = app([], { destination: { server: 'https://example.org' } });
    expect(codesOf((await (await underGitOps([manager])).plan([manager])).warnings)).toEqual([
      'other-cluster',
    ]);
  });

  it('is blocked by its own manager, or by its set', async () => {
    const other = argoApplication(inOps('other'), [b]);
    const { plan } = await underGitOps([
      argoApplication(inOps('apps'), [app([a])]),
      applicationSet(inOps('set'), [other]),
    ]);
    expect((await plan([app([])])).blockers).toMatchObject([{ code: 'managed', include: { name: 'apps' } }]);
    expect((await plan([other], { suspendManagers: true })).blockers).toMatchObject([
      { code: 'live-parent', include: { name: 'set' } },
    ]);
  });

  it.for([
    { manager: app([a]), under: PROJECT },
    { manager: flux([a], { serviceAccountName: 'deployer' }), under: account },
  ])('goes before its $under.kind, which cannot go without it', async ({ manager, under }) => {
    const { plan } = await underGitOps([account, manager]);
    expect((await plan([under])).blockers).toMatchObject([
      { code: 'outside-user', include: { name: 'app' } },
    ]);
    expect(await plan([under, manager])).toRemoveInOrder('a', 'app', under.metadata.name);
  });

  it('finishes when it manages its own account, or lives in the namespace that goes', async () => {
    const own = flux([account, a], { serviceAccountName: 'deployer' });
    const inside = kustomization({ name: 'inside', namespace: 'team' }, [
      manifest(BUILT_IN.configMap, { name: 'c', namespace: 'team' }),
    ]);
    const { tearDown, isThereLater } = await underGitOps([own, namespace('team'), inside]);
    expect((await tearDown([own, namespace('team')])).status).toBe('done');
    expect(await isThereLater(account)).toBe(false);
  });

  it.for([app, flux])(
    'can be suspended and deleted when it manages itself, as a root often does (%#)',
    async (managerOf) => {
      const root = managerOf([managerOf([]), a, b]);
      const { tearDown, simulation, patch, clock, graph, uidOf } = await underGitOps([root]);
      const { name, namespace } = root.metadata;
      const marks = {
        annotations: {
          'argocd.argoproj.io/tracking-id': `${name}:argoproj.io/Application:${namespace}/${name}`,
        },
        labels: {
          'kustomize.toolkit.fluxcd.io/name': name,
          'kustomize.toolkit.fluxcd.io/namespace': namespace,
        },
      };
      await patch(root, {
        metadata: managerOf === app ? { annotations: marks.annotations } : { labels: marks.labels },
      });
      await clock.advance(1000);
      expect(graph.edgesTo(uidOf(root), 'manages')).toHaveLength(1);
      expect(await tearDown([a], { suspendManagers: true })).toMatchObject({
        status: 'done',
        suspended: { length: 1 },
      });
      expect((await tearDown([root])).status).toBe('done');
      expect([simulation.get(root), simulation.get(b)]).toEqual([undefined, undefined]);
    },
  );

  it('warns if it would prune its own project', async () => {
    const manager = app([appProject(inOps('own'))], { project: 'own' });
    expect(codesOf((await (await underGitOps([manager])).plan([manager])).warnings)).toEqual([
      'order-not-kept',
    ]);
  });

  it('keeps sync waves, across Applications and inside a namespace, and dependsOn', async () => {
    const [first, last] = [argoApplication(inOps('first'), [a]), argoApplication(inOps('last'), [b])];
    const client = manifest(BUILT_IN.configMap, { name: 'client', namespace: 'team' });
    const store = manifest(WIDGET, { name: 'store', namespace: 'team', finalizers: ['example.org/cleanup'] });
    const root = app([
      inWave(-1, namespace('team')),
      store,
      inWave(1, client),
      inWave(3, first),
      inWave(2, last),
    ]);
    const base = kustomization(inOps('base'), [configMap('c')]);
    const top = kustomization(inOps('top'), [configMap('d')], { dependsOn: [{ name: 'base' }] });
    const { plan } = await underGitOps([root, base, top]);
    expect(await plan([root])).toRemoveInOrder('a', 'first', 'b', 'last', 'client', 'store', 'team', 'app');
    expect(await plan([base, top])).toRemoveInOrder('d', 'top', 'c', 'base');
  });

  it('says so if its waves are too large to follow', async () => {
    const manager = app(Array.from({ length: 460 }, (_, index) => inWave(index % 2, configMap(`c${index}`))));
    const { removes, warnings } = await (await underGitOps([manager])).plan([manager]);
    expect([removes.length, codesOf(warnings)]).toEqual([461, ['order-not-kept']]);
  });

  it('holds back what it prunes for as long as it has to wait itself', async () => {
    const object = kubernetesObject({ name: 'object' }, here, a);
    const [used, user] = [xr('used', object), resource('user')];
    const { plan } = await underGitOps([here, used, user, usage('guard', { of: used, by: user }), app([b])]);
    expect(await plan([used, user])).toRemoveInOrder('user', 'a', 'object');
    expect(await plan([user, used, app([])], { inOrder: true })).toRemoveInOrder('used', 'b', 'app');
  });

  it('leaves built-in objects to an uninstall, whose hooks may need them', async () => {
    const release = helm([a, resource('database')]);
    const { plan, tearDown, prunedByManagers } = await underGitOps([release]);
    expect(await plan([release])).toRemoveInOrder('database', 'app', 'a');
    expect(stepNamed(await plan([release]), 'a').method).toBe('cascade');
    expect((await tearDown([release])).status).toBe('done');
    expect(prunedByManagers()).toEqual(['delete a']);
  });

  it('asks again if it has come to manage more since the review', async () => {
    const { plan, start, simulation, wait } = await underGitOps([app([a])]);
    const { id } = await plan([app([])]);
    await wait(
      simulation.apply([configMap('new', { 'argocd.argoproj.io/tracking-id': 'app:/ConfigMap:shop/new' })]),
    );
    await expect(start(id)).rejects.toThrow('ConfigMap/new (in shop) would go too');
  });
});
