import { describe, expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { SHIPPED } from '@/lib/ecosystems';
import { outline } from '@/lib/plan/outline';
import { allowsRestOf } from '@/lib/run/resumption';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, ownedBy, secret } from '@/lib/sandbox/platforms/builders';
import { dumpSource } from '@/lib/source/dump-source';
import { codesOf, configMap, PROJECT, underGitOps } from '../../support/gitops';
import { CONFIG, resource, xr } from '../../support/manifests';
import { stepNamed } from '../../support/order';

describe('deletion protection', () => {
  const OVERRIDE = { override: ['deletion-protection' as const] };
  const guarded = (name: string) => resource(name, { forProvider: { deletionProtection: true } });

  it('blocks at any depth of a stack, and its override holds to the end of the run', async () => {
    const root = xr('root', xr('nested', guarded('db')), resource('other'));
    const { plan, start, ended, graph, teardowns } = await underGitOps([root]);
    expect((await plan([root])).blockers).toMatchObject([
      {
        code: 'deletion-protection',
        override: 'deletion-protection',
        subject: { name: 'db' },
        message: expect.stringContaining('spec.forProvider.deletionProtection'),
      },
    ]);
    const overridden = await plan([root], OVERRIDE);
    expect(stepNamed(overridden, 'other').overrides).toBeUndefined();
    const id = await start(overridden.id);
    const run = await teardowns.get(id);
    expect([allowsRestOf(graph, run, {}), allowsRestOf(graph, run, OVERRIDE)]).toEqual([false, true]);
    expect((await ended(id)).status).toBe('done');
  });

  it('blocks until switching it off has synced', async () => {
    const db = resource('db', { forProvider: { deletionProtection: false } });
    const { graph } = dumpSource([{ ...db, status: { atProvider: { deletionProtection: true } } }], 'dump');
    expect(outline(graph, [SHIPPED.toResource(db).ref]).blockers).toMatchObject([
      { message: expect.stringContaining('status.atProvider.deletionProtection') },
    ]);
  });

  it('blocks in a dump in which nothing else shows a managed resource', () => {
    const spec = { forProvider: { deletionProtection: true } };
    const db = { apiVersion: 'sql.example.org/v1', kind: 'Database', metadata: { name: 'db' }, spec };
    const { blockers } = outline(dumpSource([db], 'dump').graph, [SHIPPED.toResource(db).ref]);
    expect(codesOf(blockers)).toEqual(['deletion-protection']);
  });

  it('that is switched on after the review is not covered by the override', async () => {
    const targets = [guarded('db'), resource('later')];
    const { plan, patch, start } = await underGitOps(targets);
    const { id } = await plan(targets, OVERRIDE);
    await patch(targets[1]!, { spec: { forProvider: { deletionProtection: true } } });
    await expect(start(id)).rejects.toThrow('Subnet/later has deletion protection on');
  });

  it('is a warning once the delete has been sent', async () => {
    const db = guarded('db');
    const { plan, tryDelete } = await underGitOps([db]);
    await tryDelete(db);
    const { blockers, warnings } = await plan([db]);
    expect([blockers, codesOf(warnings)]).toEqual([[], ['deletion-protection']]);
  });
});

describe('what Kubernetes runs on', () => {
  const RBAC = 'rbac.authorization.k8s.io/v1';
  const object = (apiVersion: string, kind: string, path: string, labels = {}) => {
    const [name, namespace] = path.split('/').reverse();
    return { apiVersion, kind, metadata: { name: name!, namespace, uid: `${kind}/${path}`, labels } };
  };
  function blockedIn(target, ...others) {
    const { graph } = dumpSource([target, ...others], 'dump');
    return outline(graph, [SHIPPED.toResource(target).ref]).blockers.map(({ code, subject }) => [
      code,
      subject?.uid,
    ]);
  }

  it.for([
    object(RBAC, 'ClusterRoleBinding', 'kubeadm:cluster-admins'),
    object('v1', 'ConfigMap', 'kube-system/aws-auth'),
    object('v1', 'ConfigMap', 'kube-public/cluster-info'),
    object('apps/v1', 'DaemonSet', 'kube-system/anetd', { 'k8s-app': 'cilium' }),
    object('apps/v1', 'Deployment', 'kube-system/x', { 'addonmanager.kubernetes.io/mode': 'Reconcile' }),
    object('v1', 'Node', 'first', { 'node-role.kubernetes.io/control-plane': '' }),
    object('coordination.k8s.io/v1', 'Lease', 'kube-node-lease/worker'),
  ])('includes $kind $metadata.name', (target) => {
    expect(blockedIn(target)).toEqual([['guard-rail', target.metadata.uid]]);
  });

  it.for([
    object(RBAC, 'ClusterRole', 'system:metrics-server'),
    object(RBAC, 'Role', 'shop/copied', { 'kubernetes.io/bootstrapping': 'rbac-defaults' }),
    object('apps/v1', 'Deployment', 'kube-system/kube-state-metrics'),
    object('v1', 'ServiceAccount', 'kube-system/aws-load-balancer-controller'),
    object('apps/v1', 'Deployment', 'default/coredns'),
    object('v1', 'Service', 'shop/kubernetes'),
    object('apiregistration.k8s.io/v1', 'APIService', 'v1beta1.metrics.k8s.io'),
    object('example.org/v1', 'Service', 'default/kubernetes'),
  ])('does not include $kind $metadata.name', (target) => {
    expect(blockedIn(target)).toEqual([]);
  });

  it('blocks once for a workload, even under another owner, and not for the Lease of a node that goes', () => {
    const under = ({ apiVersion, kind, metadata: { name, uid } }, child) => ({
      ...child,
      metadata: { ...child.metadata, ownerReferences: [{ apiVersion, kind, name, uid }] },
    });
    const addon = object('example.org/v1', 'Addon', 'kube-system/dns');
    const dns = object('apps/v1', 'DaemonSet', 'kube-system/coredns');
    const pod = object('v1', 'Pod', 'kube-system/coredns-1', { 'k8s-app': 'kube-dns' });
    expect(blockedIn(addon, under(addon, dns), under(dns, pod))).toEqual([['guard-rail', dns.metadata.uid]]);
    const node = object('v1', 'Node', 'worker');
    const lease = object('coordination.k8s.io/v1', 'Lease', 'kube-node-lease/worker');
    expect(blockedIn(node, under(node, lease))).toEqual([]);
  });
});

describe('a target whose users cannot be listed', () => {
  const inShop = (name: string) => ({ name, namespace: 'shop' });
  const credentials = secret(inShop('credentials'));
  const hiding = (hidden: string[]) => (real) => ({
    follow: (kind, observer, options) =>
      hidden.includes(kind.kind)
        ? observer.fail(new ApiError(403, 'Forbidden', 'not allowed'))
        : real.follow(kind, observer, options),
  });

  it.for([
    [credentials, ['ProviderConfig']],
    [credentials, ['Kustomization']],
    [manifest(BUILT_IN.serviceAccount, inShop('applier')), ['HelmRelease']],
    [manifest(BUILT_IN.volumeClaim, inShop('data')), ['Pod']],
    [PROJECT, ['Application']],
    [CONFIG, ['ProviderConfigUsage', 'Subnet']],
  ] as const)('blocks until it is overridden (%#)', async ([target, hidden]) => {
    const objects = [PROJECT, CONFIG].includes(target) ? [] : [target];
    const { plan, tearDown } = await underGitOps(objects, hiding([...hidden]));
    expect((await plan([target])).blockers).toMatchObject([
      { code: 'unseen-users', override: 'unseen-users', subject: { name: target.metadata.name } },
    ]);
    expect((await tearDown([target], { override: ['unseen-users'] })).status).toBe('done');
  });

  it('is not a Secret that only goes with its owner, nor a config whose usages can be listed', async () => {
    const owner = configMap('owner');
    const { plan } = await underGitOps([owner, ownedBy(owner, credentials)], hiding(['ProviderConfig']));
    expect(await plan([owner])).toMatchObject({ blockers: [], removes: [{}, {}] });
    expect((await (await underGitOps([], hiding(['Subnet']))).plan([CONFIG])).blockers).toEqual([]);
  });
});
