import { describe, expect, it } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { KubeObject } from '@/lib/model/kube-object';
import { application } from '@/lib/sandbox/demo/estate';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { boundVolume, workload } from '@/lib/sandbox/platforms/workloads';
import { CONFIG, resource, usage, xr } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { stepNamed } from '../../support/order';

async function after(deleted: KubeObject, policy: 'Background' | 'Foreground', objects: KubeObject[]) {
  const world = await inMemory(objects);
  await world.tryDelete(deleted, policy);
  await world.clock.advance(120_000);
  const process = await world.startProcess();
  const firstRemedy = () => diagnose(process.graph, { now: world.clock.now() })[0]!.remedies[0]!;
  return { ...world, ...process, firstRemedy, history: world.simulation.history };
}

describe.for(['Foreground', 'Background'] as const)('a deleted %s claim whose XR is in use', (claim) => {
  const qa = nestedPlatform({ prefix: 'qa', claim });
  const [home, app] = application('tests', qa, qa.root) as [KubeObject, KubeObject];
  const stuck = () => after(qa.top, 'Background', [...qa.objects, home, app]);

  it('is paused, so that its delete cannot overtake the order', async () => {
    const { plan, start, ended, history } = await stuck();
    const planned = await plan([qa.root, app]);
    expect(stepNamed(planned, qa.top.metadata.name).pause).toBe(true);
    expect((await ended(await start(planned.id))).status).toBe('done');
    expect(history.wasGoneBefore(qa.release, qa.cluster)).toBe(true);
  });

  it('blocks a plan of the user alone, which would set that delete free', async () => {
    const { blockers } = await (await stuck()).plan([app]);
    expect(blockers).toMatchObject([{ code: 'pending-delete', include: { name: qa.top.metadata.name } }]);
  });

  it('has a first remedy that is one teardown of both', async () => {
    expect((await stuck()).firstRemedy().commands).toEqual([
      'teardown delete appclaim.aws.platform.example.org/tests xcluster.aws.platform.example.org/qa-platform -n tests',
    ]);
  });
});

describe('a delete that the garbage collector keeps sending', () => {
  const network = resource('network');
  const machine = resource('machine', { refs: { subnetRef: network }, deletionMs: 20_000 });
  const used = xr('used', network, machine);
  const root = xr('root', used);
  const user = resource('user');
  const app = xr('app', user, usage('guard', { of: used, by: user }));

  it.for(['Background', 'Foreground'] as const)('lands only on an empty XR (%s)', async (policy) => {
    const { plan, tearDown, history } = await after(root, policy, [CONFIG, root, app]);
    expect((await plan([app])).blockers).toMatchObject([
      { code: 'pending-delete', subject: { name: 'used' } },
    ]);
    expect((await tearDown([root, app])).status).toBe('done');
    expect(history.wasGoneBefore(machine, network)).toBe(true);
  });

  it('does not block while another Usage stays', async () => {
    const other = usage('other', { of: used, reason: 'Keep it' });
    const { plan } = await after(root, 'Background', [CONFIG, root, app, other]);
    expect((await plan([app])).blockers).toEqual([]);
  });

  it('goes into one teardown with the protection that holds it', async () => {
    const protection = usage('protection', { of: used, reason: 'Keep it' });
    const { plan, tearDown, history, firstRemedy } = await after(root, 'Background', [
      CONFIG,
      root,
      protection,
    ]);
    expect((await plan([protection])).blockers).toMatchObject([{ code: 'pending-delete' }]);
    expect((await plan([used])).blockers).toMatchObject([{ code: 'protected' }]);
    expect(firstRemedy().objects.map(({ name }) => name)).toEqual(['protection', 'used']);
    expect((await tearDown([protection, used])).status).toBe('done');
    expect(history.wasGoneBefore(machine, network)).toBe(true);
  });
});

it('does not overtake a foreground cascade that is under way', async () => {
  const { objects, root, release, cluster } = nestedPlatform({ prefix: 'p' });
  const world = await inMemory(objects);
  const { tearDown } = await world.startProcess();
  await world.tryDelete(root, 'Foreground');
  expect((await tearDown([root])).status).toBe('done');
  expect(world.simulation.history.wasGoneBefore(release, cluster)).toBe(true);
});

it('blocks the removal of a composed Usage that Crossplane would hold for a live user', async () => {
  const [used, user] = [resource('used'), resource('user')];
  const holder = xr('holder', usage('guard', { of: used, by: user }));
  const { plan } = await after(holder, 'Background', [CONFIG, used, user, holder]);
  expect((await plan([usage('guard', { of: used })])).blockers).toMatchObject([
    { code: 'outside-user', include: { name: 'user' } },
  ]);
});

it('blocks the removal of a Pod that is all that keeps a deleted volume claim, and its disk', async () => {
  const { volume, volumeClaim } = boundVolume({ name: 'data', namespace: 'default' }, 'Delete');
  const pods = workload({ name: 'database', namespace: 'default' }, { volumeClaim });
  const { plan, firstRemedy } = await after(volumeClaim, 'Background', [volume, volumeClaim, ...pods]);
  expect((await plan([pods[0]!])).blockers).toMatchObject([
    {
      code: 'pending-delete',
      include: { name: 'data' },
      message: expect.stringContaining('PersistentVolume/'),
    },
  ]);
  expect(firstRemedy().objects.map(({ kind }) => kind)).toEqual(['Deployment', 'PersistentVolumeClaim']);
});
