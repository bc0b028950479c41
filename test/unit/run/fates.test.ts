import { describe, expect, it } from 'vitest';
import { crdOf } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { installedPackage } from '@/lib/sandbox/platforms/packages';
import { boundVolume } from '@/lib/sandbox/platforms/workloads';
import { resource } from '../../support/manifests';
import { cluster } from '../../support/runs';

const refusal = { message: 'it is protected', until: { field: 'protected', value: false } };
const ORPHAN = { spec: { deletionPolicy: 'Orphan' } };
const STRIP = { metadata: { finalizers: null } };
const reclaim = (policy: string) => ({ spec: { persistentVolumeReclaimPolicy: policy } });
const fatesOf = ({ steps }) =>
  Object.fromEntries(steps.flatMap(({ ref, external }) => (external ? [[ref.name, external.fate]] : [])));

async function underWay(objects, targets = objects, faults?) {
  const world = await cluster(objects, faults);
  const id = await world.start((await world.plan(targets)).id);
  await world.clock.advance(3000);
  return { ...world, id };
}

describe('the fate of a cloud resource is as it was when its object went', () => {
  it.for([
    ['it is orphaned', ORPHAN, { fate: 'kept' }],
    ['it is only observed', { spec: { managementPolicies: ['Observe'] } }, { fate: 'kept' }],
    ['its finalizer is removed', STRIP, { fate: 'unknown', why: expect.stringContaining('was failing') }],
    ['the cloud gives way', { spec: { forProvider: { protected: false } } }, { fate: 'destroyed' }],
  ])('when it is stuck and %s', async ([, change, external]) => {
    const stuck = resource('stuck', { refusal });
    const { id, patch, ended, simulation } = await underWay([stuck]);
    await patch(stuck, change);
    const run = await ended(id);
    expect(run.status).toBe('done');
    expect(run.steps.find(({ ref }) => ref.name === 'stuck').external).toMatchObject(external);
    expect(simulation.cloud.has(stuck)).toBe(external.fate !== 'destroyed');
  });

  it.for([
    ['is orphaned', ORPHAN, 'kept'],
    ['loses its finalizer, and is deleted', STRIP, 'unknown'],
  ])('when it %s while it waits its turn', async ([, change, fate]) => {
    const base = resource('base');
    const user = resource('user', { needs: { subnetRef: base }, deletionMs: 10_000 });
    const { id, patch, ended, simulation } = await underWay([base, user]);
    await patch(base, change);
    const run = await ended(id);
    expect([run.status, fatesOf(run)]).toEqual(['done', { base: fate, user: 'destroyed' }]);
    expect(simulation.cloud.has(base)).toBe(true);
  });

  it("is kept by its provider's own switch, unless that came after the delete", async () => {
    const forProvider = { skipDestroy: true };
    const [early, late] = [resource('early', { forProvider }), resource('late', { deletionMs: 60_000 })];
    const { id, patch, ended } = await underWay([early, late]);
    await patch(late, { spec: { forProvider } });
    expect(fatesOf(await ended(id))).toEqual({ early: 'kept', late: 'unknown' });
  });

  it('is not "kept" if the cloud was already deleting it', async () => {
    const slow = resource('slow', { deletionMs: 60_000 });
    const { id, patch, ended } = await underWay([slow]);
    await patch(slow, ORPHAN);
    expect(fatesOf(await ended(id))).toEqual({ slow: 'unknown' });
  });

  it('is unknown if its finalizer goes while its provider is down', async () => {
    const provider = installedPackage('provider', 'provider-aws', [crdOf(CATALOG.v1.managed.subnet)]);
    const slow = resource('slow', { deletionMs: 60_000 });
    const { id, patch, ended, simulation, wait } = await underWay([...provider.objects, slow], [slow]);
    const status = { conditions: [{ type: 'Healthy', status: 'False' }] };
    await wait(simulation.admin.patch(nameRefOf(provider.revision), { status }, 'status'));
    await patch(slow, STRIP);
    expect((await ended(id)).steps[0].external).toMatchObject({
      fate: 'unknown',
      why: expect.stringContaining('not running'),
    });
  });

  it('is unknown for what went while the run was interrupted, and stays as recorded for the rest', async () => {
    const [quick, stuck] = [resource('quick', { deletionMs: 10 }), resource('stuck', { refusal })];
    const { id, patch, ended, teardowns, wait, clock } = await underWay([quick, stuck]);
    await wait(teardowns.interrupt());
    await patch(stuck, ORPHAN);
    await clock.advance(5000);
    await wait(teardowns.resume(id));
    expect(fatesOf(await ended(id))).toEqual({ quick: 'destroyed', stuck: 'unknown' });
  });

  it('is unknown for what is only found missing after a broken watch', async () => {
    const slow = resource('slow', { deletionMs: 60_000 });
    let subnets;
    const { id, ended } = await underWay([slow], [slow], (real) => ({
      follow(kind, observer, options) {
        if (kind.apiVersion === slow.apiVersion && kind.kind === slow.kind) subnets = observer;
        real.follow(kind, observer, options);
      },
    }));
    subnets.fail(new Error('the watch was cut'));
    subnets.replace([]);
    expect(fatesOf(await ended(id))).toMatchObject({ slow: 'unknown' });
  });
});

describe('the fate of a disk', () => {
  const disk = (policy) => boundVolume({ name: 'data', namespace: 'default' }, policy);

  it.for([
    ['Delete', { 'pv-default-data': 'destroyed' }],
    ['Retain', { data: 'kept' }],
  ])('follows the reclaim policy %s', async ([policy, fates]) => {
    const { volume, volumeClaim } = disk(policy);
    const { tearDown } = await cluster([volume, volumeClaim]);
    expect(fatesOf(await tearDown([volumeClaim]))).toEqual(fates);
  });

  it('is unknown if its volume is deleted without having been released', async () => {
    const volume = { ...disk('Delete').volume, status: { phase: 'Available' } };
    const { tearDown } = await cluster([volume]);
    expect(fatesOf(await tearDown([volume]))).toEqual({ 'pv-default-data': 'unknown' });
  });

  it.for([
    ['Delete', 'Retain', 'blocked', { 'pv-default-data': 'kept', data: 'unknown' }],
    ['Retain', 'Delete', 'done', { data: 'unknown' }],
  ])('follows a change from %s to %s while its claim is held', async ([before, after, status, fates]) => {
    const { volume, volumeClaim } = disk(before);
    volumeClaim.metadata.finalizers = ['example.org/hold'];
    const { id, patch, ended } = await underWay([volume, volumeClaim], [volumeClaim]);
    await patch(volume, reclaim(after));
    await patch(volumeClaim, STRIP);
    const run = await ended(id);
    expect([run.status, fatesOf(run)]).toEqual([status, fates]);
  });
});

describe('a fate that has changed since the review', () => {
  it.for([
    [false, 'Orphan', '"one" was to be destroyed, but Subnet/one would now keep it.'],
    [true, 'Delete', '"one" was to be kept, but Subnet/one would now destroy it.'],
  ])('needs a new review (orphaned: %s, now: %s)', async ([orphan, deletionPolicy, message]) => {
    const one = resource('one', { orphan });
    const { plan, patch, start, sent } = await cluster([one]);
    const { id } = await plan([one]);
    await patch(one, { spec: { deletionPolicy } });
    await expect(start(id)).rejects.toThrow(`The cluster has changed since the review: ${message}`);
    expect(sent()).toEqual([]);
  });
});
