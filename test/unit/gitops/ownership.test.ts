import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { applicationSet, argoApplication, helmRelease } from '@/lib/sandbox/platforms/gitops';
import { dumped, planAmong, under } from '../../support/dumped';
import { configMap, inOps, underGitOps } from '../../support/gitops';
import { resource, xr } from '../../support/manifests';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const HERE = { server: 'https://kubernetes.default.svc' };

function prunedBy(manager: KubeObject, objects: KubeObject[], gone?: KubeObject[]) {
  const { names } = planAmong([manager, ...objects], [manager], gone);
  return names.filter((name) => name !== manager.metadata.name);
}

describe('an Application', () => {
  const entry = (name: string, more = {}) => ({ kind: 'ConfigMap', namespace: 'shop', name, ...more });
  const app = (resources: object[], place = 'argocd/app', finalizer = CASCADE) =>
    dumped(
      'argoproj.io/v1alpha1 Application',
      place,
      { finalizers: [finalizer] },
      {
        spec: { project: 'default', destination: HERE },
        status: { resources, controllerNamespace: 'argocd' },
      },
    );
  const tracked = (name: string, more = {}, id = `app:/ConfigMap:shop/${name}`, kind = 'ConfigMap') =>
    dumped(`v1 ${kind}`, `shop/${name}`, { annotations: { 'argocd.argoproj.io/tracking-id': id, ...more } });
  const of = (installation: string) => ({ 'argocd.argoproj.io/installation-id': installation });

  it.for<[string, KubeObject, KubeObject[], string[]]>([
    [
      'its own installation, listed or not',
      app([entry('a')]),
      [tracked('a', of('x')), tracked('b', of('x')), tracked('c', of('y')), tracked('d')],
      ['a', 'b'],
    ],
    [
      'a listed object of another installation',
      app([entry('a', { status: 'Synced' }), entry('b')]),
      [tracked('a', of('x')), tracked('b', of('y'))],
      ['a'],
    ],
    [
      'a label of any key that its synced objects share',
      app([entry('a', { status: 'Synced' }), entry('b'), entry('c')]),
      ['a', 'b', 'c'].map((name) =>
        dumped('v1 ConfigMap', `shop/${name}`, {
          labels: { [name === 'c' ? 'app' : 'example.org/owner']: 'app' },
        }),
      ),
      ['a', 'b'],
    ],
    ['an installation that nothing shows', app([]), [tracked('a', of('x'))], []],
    [
      "a namesake in Argo CD's namespace",
      app([entry('a')], 'team/app'),
      [tracked('a'), tracked('b'), tracked('c', {}, 'team_app:/ConfigMap:shop/c')],
      ['c'],
    ],
    [
      'a copied id',
      app([entry('a'), entry('b')]),
      [tracked('a'), tracked('b', {}, 'app:/ConfigMap:shop/a')],
      ['a', 'b'],
    ],
    [
      'Endpoints',
      app([entry('a', { kind: 'Endpoints' })]),
      [tracked('a', {}, 'app:/Endpoints:shop/a', 'Endpoints')],
      [],
    ],
    [
      "an account's token",
      app([]),
      [tracked('a', { 'kubernetes.io/service-account.uid': 'u' }, 'app:/Secret:shop/a', 'Secret')],
      [],
    ],
    ['a keep mark in other letters', app([]), [tracked('a', { 'helm.sh/resource-policy': 'Keep' })], ['a']],
    [
      'a finalizer that Argo CD does not know',
      app([], 'argocd/app', `${CASCADE}/orphan`),
      [tracked('a')],
      [],
    ],
  ])('prunes as Argo CD does, given %s', ([, manager, objects, pruned]) => {
    expect(prunedBy(manager, objects)).toEqual(pruned);
  });

  it.for<[object, string[]]>([
    [{}, ['a']],
    [{ clusterResourceWhitelist: [{ group: '*', kind: '*' }] }, ['a', 'shop']],
    [{ clusterResourceWhitelist: [{ group: '', kind: 'Namespace', name: 'team-*' }] }, ['a']],
    [{ namespaceResourceBlacklist: [{ group: '', kind: 'ConfigMap' }] }, []],
    [
      {
        destinations: [
          { ...HERE, namespace: 'team-*' },
          { server: 'https://example.org', namespace: '*' },
        ],
      },
      [],
    ],
    [
      {
        destinations: [
          { server: '*', namespace: '*' },
          { server: '*', namespace: '!sh*' },
        ],
      },
      [],
    ],
  ])('prunes only what its project permits (%#)', ([rules, pruned]) => {
    const spec = { destinations: [{ server: '*', namespace: '*' }], ...rules };
    const project = dumped('argoproj.io/v1alpha1 AppProject', 'argocd/default', {}, { spec });
    const home = dumped('v1 Namespace', 'shop', {
      annotations: { 'argocd.argoproj.io/tracking-id': 'app:/Namespace:/shop' },
    });
    expect(prunedBy(app([]), [project, home, tracked('a')])).toEqual(pruned);
  });
});

describe('Flux', () => {
  const labelsOf = (tool: string) => ({
    [`${tool}.toolkit.fluxcd.io/name`]: 'app',
    [`${tool}.toolkit.fluxcd.io/namespace`]: 'shop',
  });
  const finalizers = ['finalizers.fluxcd.io'];
  const NAME = 'meta.helm.sh/release-name';
  const POLICY = 'helm.sh/resource-policy';
  const setBy = (manager: string) => [
    { manager, fieldsV1: { 'f:metadata': { 'f:annotations': { [`f:${POLICY}`]: {} } } } },
  ];

  it.for<[string, object, object, boolean, object[]?]>([
    ['of its release', {}, {}, true],
    ['of another release', {}, { [NAME]: 'other' }, false],
    ['of a release in another namespace', {}, { 'meta.helm.sh/release-namespace': 'other' }, false],
    ['of a release with a name of its own', { releaseName: 'other' }, { [NAME]: 'other' }, true],
    ['of a release in a target namespace', { targetNamespace: 'web' }, { [NAME]: 'web-app' }, true],
    ['with any policy from the chart', {}, { [POLICY]: 'other' }, false, setBy('helm-controller')],
    ['with a keep mark that was added later', {}, { [POLICY]: 'keep' }, true, setBy('kubectl-edit')],
  ])('uninstalls an object %s, or not, as Helm does', ([, spec, annotations, goes, managedFields]) => {
    const release = dumped('helm.toolkit.fluxcd.io/v2 HelmRelease', 'shop/app', { finalizers }, { spec });
    const object = dumped('v1 Secret', 'shop/a', {
      labels: labelsOf('helm'),
      annotations: { [NAME]: 'app', ...annotations },
      managedFields,
    });
    expect(prunedBy(release, [object])).toEqual(goes ? ['a'] : []);
  });

  it('prunes nothing without its finalizer or its account', () => {
    const account = dumped('v1 ServiceAccount', 'shop/deployer');
    const object = dumped('v1 ConfigMap', 'shop/a', { labels: labelsOf('kustomize') });
    const manager = (metadata: object) =>
      dumped('kustomize.toolkit.fluxcd.io/v1 Kustomization', 'shop/app', metadata, {
        spec: { prune: true, serviceAccountName: 'deployer' },
        status: { inventory: { entries: [{ id: 'shop_a__ConfigMap' }] } },
      });
    expect(prunedBy(manager({ finalizers }), [object, account])).toEqual(['a']);
    expect(prunedBy(manager({}), [object, account])).toEqual([]);
    expect(prunedBy(manager({ finalizers }), [object], [account])).toEqual([]);
  });

  it('leaves the dependents of a release that is uninstalled with the policy orphan', async () => {
    const part = resource('part');
    const release = helmRelease(inOps('app'), [xr('root', part)], {
      uninstall: { deletionPropagation: 'orphan' },
    });
    const { tearDown, isThereLater } = await underGitOps([release]);
    expect((await tearDown([release])).status).toBe('done');
    expect([await isThereLater(xr('root')), await isThereLater(part)]).toEqual([false, true]);
  });
});

describe('an ApplicationSet that may not delete its Applications', () => {
  const spec = { syncPolicy: { applicationsSync: 'create-only' } };

  it('leaves them, and what they apply', async () => {
    const app = argoApplication(inOps('app'), [configMap('a')]);
    const set = applicationSet({ ...inOps('set'), finalizers: [CASCADE] }, [app], spec);
    const { tearDown, isThereLater } = await underGitOps([set]);
    expect(await tearDown([set])).toMatchObject({ status: 'done', steps: { length: 1 } });
    expect([await isThereLater(app), await isThereLater(configMap('a'))]).toEqual([true, true]);
  });

  it('loses them to the garbage collector if it has no finalizer', () => {
    const set = dumped('argoproj.io/v1alpha1 ApplicationSet', 'argocd/set', {}, { spec });
    expect(prunedBy(set, [dumped('argoproj.io/v1alpha1 Application', 'argocd/app', under(set))])).toEqual([
      'app',
    ]);
  });
});
