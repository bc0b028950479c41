import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { crdOf } from '@/lib/sandbox/kinds';
import { createAll } from '@/lib/sandbox/platforms/apply';
import { selected } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { installedPackage } from '@/lib/sandbox/platforms/packages';
import { workload } from '@/lib/sandbox/platforms/workloads';
import { CONFIG, resource, usage, xr } from '../../support/manifests';
import { inMemory, type World } from '../../support/memory';

async function warningsOf(world: World, ...targets: KubeObject[]) {
  const plan = await (await world.startProcess()).plan(targets);
  expect(plan.blockers).toEqual([]);
  return plan.warnings;
}

describe('deletion protection', () => {
  it('is not mentioned if it is off, or if the cloud resource is kept', async () => {
    const off = resource('off', { forProvider: { deletionProtection: false } });
    const kept = resource('kept', { forProvider: { deletionProtection: true }, orphan: true });
    expect(await warningsOf(await inMemory([CONFIG, off, kept]), off, kept)).toEqual([]);
  });
});

describe('a provider', () => {
  async function withProvider(available: boolean) {
    const provider = installedPackage('provider', 'provider-aws-ec2', [crdOf(CATALOG.v1.managed.subnet)]);
    const root = xr('root', resource('a'), resource('b'));
    const world = await inMemory([CONFIG, root, ...provider.objects]);
    const runtime = workload({ name: 'runtime' }, { available, owner: provider.revision });
    await world.wait(createAll(world.simulation.admin, runtime));
    return warningsOf(world, root);
  }

  it('that is down is named once', async () => {
    expect(await withProvider(false)).toMatchObject([
      { code: 'provider-unhealthy', cause: { kind: 'ProviderRevision' } },
    ]);
  });

  it('that has been uninstalled blocks the plan, until that is overridden', async () => {
    const provider = installedPackage('provider', 'provider-aws-ec2', [crdOf(CATALOG.v1.managed.subnet)]);
    const root = xr('root', resource('a'));
    const world = await inMemory([CONFIG, root, ...provider.objects], { controllerManager: false });
    await world.tryDelete(provider.revision);
    const { plan } = await world.startProcess();
    expect((await plan([root])).blockers).toMatchObject([
      { code: 'missing-controller', subject: { name: 'a' }, cause: { kind: 'ProviderRevision' } },
    ]);
    const overridden = await plan([root], { override: ['missing-controller'] });
    expect(overridden.blockers).toEqual([]);
    expect(overridden.removes.filter(({ overrides }) => overrides).map(({ ref }) => ref.name)).toEqual(['a']);
  });

  it('that is running is not', async () => {
    expect(await withProvider(true)).toEqual([]);
  });
});

it('names a Usage that protects nothing, only in the plans that it concerns', async () => {
  const [user, bystander] = [resource('user'), resource('bystander')];
  const world = await inMemory([CONFIG, user, bystander]);
  const of = selected(CATALOG.v1.managed.vpc, { matchLabels: { matches: 'nothing' } });
  await world.wait(createAll(world.simulation.admin, [usage('typo', { of, by: user })]));
  expect(await warningsOf(world, user)).toMatchObject([
    { code: 'usage-ineffective', subject: { name: 'typo' } },
  ]);
  expect(await warningsOf(world, bystander)).toEqual([]);
});
