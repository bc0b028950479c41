import { describe, expect, it } from 'vitest';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, ownedBy } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { CONFIG, resource, usage } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { cluster, walked } from '../../support/runs';

describe('only what was approved goes', () => {
  it('asks again if the reach has grown since the review', async () => {
    const owner = resource('owner');
    const { plan, start, simulation, wait, sent } = await cluster([owner]);
    const { id } = await plan([owner]);
    await wait(simulation.apply([ownedBy(owner, resource('newcomer'))]));
    await expect(start(id)).rejects.toThrow('Subnet/newcomer would go too, but was not in the review.');
    expect(sent()).toEqual([]);
  });

  it('asks again if something that was to be kept would now be destroyed', async () => {
    const kept = resource('kept', { orphan: true });
    const { plan, start, patch } = await cluster([kept]);
    const { id } = await plan([kept]);
    await patch(kept, { spec: { deletionPolicy: 'Delete' } });
    await expect(start(id)).rejects.toThrow('was to be kept');
  });

  it.for([
    ['a child', ({ root }) => [ownedBy(root, resource('newcomer'))], 'grown'],
    [
      'an outside user',
      ({ base }) => [resource('newcomer'), usage('guard', { of: base, by: resource('newcomer') })],
      'outside-user',
    ],
    ['a protection', ({ base }) => [usage('guard', { of: base, reason: 'Stop' })], 'protected'],
  ] as const)('stops, and keeps its pauses, when %s appears mid-run', async ([, appearing, code]) => {
    const platform = walked();
    const { plan, start, ended, simulation, wait, clock, deleted, pausedObjects } = await cluster([
      platform.top,
    ]);
    const id = await start((await plan([platform.top])).id);
    await clock.advance(1000);
    await wait(simulation.apply(appearing(platform)));
    expect(await ended(id)).toMatchObject({ status: 'blocked', blockers: [{ code }] });
    expect(deleted()).not.toContain('base');
    expect(pausedObjects()).toHaveLength(2);
  });

  it("does not run another source's plan, or show its runs", async () => {
    const target = resource('target');
    const here = await cluster([target]);
    const elsewhere = await (
      await inMemory([CONFIG, target], { name: 'other' })
    ).startProcess({ store: here.store });
    const { id } = await here.plan([target]);
    await expect(elsewhere.start(id)).rejects.toMatchObject({ code: 'not-found' });
    await here.ended(await here.start(id));
    expect(await elsewhere.teardowns.list()).toEqual([]);
    await expect(elsewhere.teardowns.resume(id)).rejects.toMatchObject({ code: 'not-found' });
  });

  it('gives one run for a plan that is started twice, and refuses an overlapping one', async () => {
    const { top } = walked();
    const { plan, start, teardowns } = await cluster([top]);
    const [first, second] = [await plan([top]), await plan([top])];
    expect([await start(first.id), await start(first.id)]).toEqual([first.id, first.id]);
    await expect(start(second.id)).rejects.toThrow(`is already being torn down by run ${first.id}`);
    expect(await teardowns.list()).toHaveLength(1);
  });

  it('reports a target that came back as recreated, and leaves it alone', async () => {
    const settings = manifest(BUILT_IN.configMap, { name: 'settings' });
    const slow = resource('slow');
    const { plan, start, ended, simulation, clock, wait } = await cluster([settings, slow]);
    const id = await start((await plan([settings, slow])).id);
    await clock.advance(100);
    await wait(simulation.apply([settings]));
    expect((await ended(id)).status).toBe('recreated');
    expect(simulation.get(settings)).toBeDefined();
  });

  it('never strips a finalizer, however long it waits', async () => {
    const held = manifest(WIDGET, { name: 'held', finalizers: ['example.org/cleanup'] });
    const { tearDown, sent } = await cluster([held]);
    expect(await tearDown([held])).toMatchObject({
      status: 'timed-out',
      steps: [{ state: 'deleting', detail: 'Held by example.org/cleanup' }],
    });
    expect(sent().map(({ verb }) => verb)).toEqual(['delete']);
  });

  it('says who is at work on a terminating namespace', async () => {
    const home = manifest(BUILT_IN.namespace, { name: 'home' });
    const { tearDown, store } = await cluster([home]);
    const { id } = await tearDown([home]);
    expect(await store.read(id)).toContainEqual(
      expect.objectContaining({ state: 'deleting', detail: 'Being emptied by the namespace controller' }),
    );
  });
});
