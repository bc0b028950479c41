import { describe, expect, it } from 'vitest';
import { readManifestFiles } from '@/lib/cluster/dump/read-dump';
import type { KubeObject } from '@/lib/model/kube-object';
import { describeWaits, indexSteps } from '@/lib/plan/describe';
import { outline } from '@/lib/plan/outline';
import type { PlanOptions } from '@/lib/plan/plan';
import { claim, composite } from '@/lib/sandbox/platforms/builders';
import { CATALOG, CLAIMS } from '@/lib/sandbox/platforms/catalog';
import { nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import { dumpSource } from '@/lib/source/dump-source';
import { CONFIG, configReading, resource, usage, xr, xrNamed } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { namesIn } from '../../support/order';

async function planOf(objects: KubeObject[], targets: KubeObject[], options?: PlanOptions) {
  const world = await inMemory([CONFIG, ...objects]);
  return (await world.startProcess()).plan(targets, options);
}

const pausesIn = ({ removes }) =>
  removes
    .filter(({ pause }) => pause)
    .map(({ ref }) => ref.name)
    .sort();

describe('strategy', () => {
  it('deletes only the root where its cascade is safe', async () => {
    const root = claim(CLAIMS.app, { name: 'claim' }, xr('root', resource('a'), xr('nested', resource('b'))));
    const plan = await planOf([root], [root]);
    expect(plan.removes.filter(({ method }) => method === 'delete').map(({ ref }) => ref.name)).toEqual([
      'claim',
    ]);
    expect(pausesIn(plan)).toEqual([]);
    expect(plan).toRemoveInOrder('claim', 'root', 'nested', 'b');
  });

  it('pauses the XR whose parts need each other, and all above it, but not one beside it', async () => {
    const vpc = resource('vpc');
    const network = xr('network', vpc, resource('subnet', { needs: { subnetRef: vpc } }));
    const root = claim(CLAIMS.app, { name: 'claim' }, xr('root', network, xr('beside', resource('bucket'))));
    const plan = await planOf([root], [root]);
    expect(pausesIn(plan)).toEqual(['claim', 'network', 'root']);
    expect(plan).toRemoveInOrder('subnet', 'vpc', 'network', 'root', 'claim');
    expect(plan).toRemoveInOrder('beside', 'bucket', 'root');
    expect(plan).not.toRemoveInOrder('vpc', 'beside');
  });

  it('walks a Foreground claim, so as not to depend on Foreground', async () => {
    const root = claim(CLAIMS.app, { name: 'claim' }, xr('root', resource('a')), {
      deletePolicy: 'Foreground',
    });
    expect(await planOf([root], [root])).toRemoveInOrder('root', 'a', 'claim');
  });

  it('walks two stacks that need parts of each other', async () => {
    const [a, b] = [resource('a'), resource('b')];
    const roots = [
      xr('left', a, resource('to-b', { refs: { subnetRef: b } })),
      xr('right', b, resource('to-a', { refs: { subnetRef: a } })),
    ];
    const plan = await planOf(roots, roots);
    expect(plan.blockers).toEqual([]);
    expect(plan).toRemoveInOrder('to-a', 'a');
    expect(plan).toRemoveInOrder('to-b', 'b');
  });

  it('keeps all of a network, not only its subnets, until the cluster on it is gone', async () => {
    const vpc = resource('vpc');
    const subnet = resource('subnet', { needs: { vpcRef: vpc } });
    const roots = [
      xr('network', vpc, subnet, resource('route')),
      resource('cluster', { needs: { subnetRef: subnet } }),
    ];
    expect(await planOf(roots, roots)).toRemoveInOrder('cluster', 'route');
  });

  it('does not hold up the XR beside the one that is needed', async () => {
    const { objects, root, helmConfig } = nestedPlatform({ prefix: 'p' });
    const app = resource('app', { refs: { subnetRef: resource('p-subnet-a') } });
    const plan = await planOf([...objects, app, usage('guard', { by: app, of: helmConfig })], [root, app]);
    expect(plan).toRemoveInOrder('app', 'p-nodes');
    expect(plan).not.toRemoveInOrder('app', 'p-prometheus');
  });
});

describe('needs', () => {
  it('removes a Release before the cluster whose kubeconfig it reads', async () => {
    const { objects, root } = nestedPlatform({ prefix: 'p', withUsage: false });
    const plan = await planOf(objects, [root]);
    expect(plan).toRemoveInOrder('p-prometheus', 'p-helm', 'p-auth', 'p-cluster', 'p-subnet-a', 'p-vpc');
    expect(plan).toRemoveInOrder('p-helm', 'p-kubeconfig');
  });

  it('lets an XR at the end of a Usage stand for its stack', async () => {
    const roots = [xr('apps', xr('inner', resource('release'))), xr('eks', resource('cluster'))];
    const plan = await planOf([...roots, usage('guard', { by: roots[0]!, of: roots[1]! })], roots);
    expect(plan).toRemoveInOrder('release', 'apps', 'guard', 'eks', 'cluster');
  });

  it('removes the rest, then the XR, its own Usage and what that protects', async () => {
    const cluster = resource('cluster');
    const root = xr(
      'root',
      resource('release'),
      cluster,
      usage('guard', { by: xrNamed('root'), of: cluster }),
    );
    expect(await planOf([root], [root])).toRemoveInOrder('release', 'root', 'guard', 'cluster');
  });

  it('orders a user that is composed beneath what it uses', async () => {
    const release = resource('release');
    const root = xr(
      'root',
      release,
      resource('cluster'),
      usage('guard', { by: release, of: xrNamed('root') }),
    );
    const plan = await planOf([root], [root]);
    expect(plan).toRemoveInOrder('release', 'guard', 'root');
    expect(plan).toRemoveInOrder('release', 'cluster');
  });

  it('lets an XR that writes a Secret stand for its stack', async () => {
    const secret = { name: 'kubeconfig', namespace: 'default' };
    const eks = composite(CATALOG.v1.composites.eks, { name: 'eks' }, [resource('cluster')], {
      writesSecret: secret,
    });
    const config = configReading('helm', secret);
    const roots = [eks, config, resource('release', { config })];
    expect(await planOf(roots, roots)).toRemoveInOrder('release', 'helm', 'cluster');
  });

  it('drops an inferred reference that closes a cycle, and says so', async () => {
    const a = resource('a');
    const b = resource('b', { refs: { subnetRef: a } });
    const plan = await planOf([a, b, usage('guard', { by: a, of: b })], [a, b]);
    expect(plan).toRemoveInOrder('a', 'b');
    expect(plan).toMatchObject({ blockers: [], warnings: [{ code: 'order-not-kept' }] });
  });

  it('keeps the given order when asked to', async () => {
    const roots = [xr('first', resource('a')), xr('second', resource('b')), resource('third')];
    expect(await planOf(roots, roots, { inOrder: true })).toRemoveInOrder(
      'first',
      'a',
      'second',
      'b',
      'third',
    );
    expect(await planOf(roots, roots)).not.toRemoveInOrder('a', 'b');
  });

  it('is blocked by a given order that contradicts a Usage', async () => {
    const { objects, eks, addon } = separateRoots({ prefix: 'p' });
    expect((await planOf(objects, [eks, addon], { inOrder: true })).blockers).toMatchObject([
      { code: 'cycle' },
    ]);
  });

  it('removes instances and all below them before their package', async () => {
    const { graph } = dumpSource(
      await readManifestFiles(['test/fixtures/cases/package-with-live-instances.yaml']),
      'dump',
    );
    const targets = [{ apiVersion: 'pkg.crossplane.io/v1', kind: 'Configuration', name: 'platform' }];
    expect(outline(graph, targets).blockers).toMatchObject([
      { code: 'outside-user', include: { name: 'net' } },
    ]);
    const plan = outline(graph, targets, { includeUsers: true });
    expect(plan).toRemoveInOrder('Subnet/private-a', 'VPC/main', 'Configuration/platform');
    expect(plan).toRemoveInOrder('XNetwork/net', 'Configuration/platform');
    expect(namesIn(plan)).not.toContain('unrelated');
  });
});

it('gives the same reason for a wait, in whatever order the cluster listed the objects', async () => {
  const { objects, top } = nestedPlatform({ prefix: 'told' });
  const { removes } = await planOf(objects, [top]);
  const steps = indexSteps(removes);
  const reversed = removes.map((step) => ({ ...step, waitsFor: step.waitsFor.toReversed() }));
  expect(reversed.map((step) => describeWaits(step, steps))).toEqual(
    removes.map((step) => describeWaits(step, steps)),
  );
});
