import { describe, expect, it } from 'vitest';
import { nameRefOf } from '@/lib/sandbox/objects';
import { nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import { CONFIG, resource, usage } from '../../support/manifests';
import { inMemory } from '../../support/memory';
import { cluster } from '../../support/runs';

describe("other people's timers", () => {
  it('touches a held Usage once its user is gone, rather than wait for its poll', async () => {
    const { objects, addon, eks, release, usage: guard } = separateRoots({ prefix: 'p' });
    const { tearDown, tryDelete, simulation, clock } = await cluster(objects);
    await tryDelete(addon, 'Foreground');
    await clock.advance(100);
    expect((await tearDown([addon, eks])).status).toBe('done');
    const { history } = simulation;
    expect(history.gone(guard)!.at - history.gone(release)!.at).toBeLessThan(1000);
  });

  it.for([
    ['is held when its user goes', 'Foreground', 1],
    ['is deleted only after its user', undefined, 0],
  ] as const)(
    'leaves a slow Crossplane time to release a Usage that %s',
    async ([, propagation, touches]) => {
      const { objects, addon, eks, usage: guard } = separateRoots({ prefix: 'p' });
      const { plan, start, ended, tryDelete, patch, simulation, sent, clock, graph } = await cluster(objects);
      const { finalizers } = simulation.get(guard)!.metadata;
      // It stays for as long as a busy Crossplane would take over it.
      await patch(guard, { metadata: { finalizers: [...finalizers!, 'example.org/slow'] } });
      if (propagation) await tryDelete(addon, propagation);
      await clock.advance(100);
      const id = await start((await plan([addon, eks])).id);
      const isFree = () => {
        const { metadata, traits } = graph.find(nameRefOf(guard))!;
        return Boolean(metadata.deletionTimestamp) && !graph.find(traits.guard!.by!);
      };
      await clock.runUntil(isFree, 120_000);
      await clock.advance(1500);
      expect(sent('patch').filter(({ ref }) => ref.name === guard.metadata.name)).toHaveLength(touches);
      await patch(guard, { metadata: { finalizers: null } });
      expect((await ended(id)).status).toBe('done');
    },
  );

  it('finishes a stack that someone began to delete, once its claim is refused', async () => {
    const platform = nestedPlatform({ prefix: 'p', claim: 'Background' });
    const user = resource('outside');
    const { tearDown, tryDelete, simulation, clock } = await cluster([
      ...platform.objects,
      user,
      usage('guard', { by: user, of: platform.root }),
    ]);
    await tryDelete(platform.top);
    await clock.advance(120_000);
    expect((await tearDown([platform.top, user])).status).toBe('done');
    expect(simulation.history.wasGoneBefore(platform.release, platform.cluster)).toBe(true);
    expect(simulation.cloud.remaining()).toEqual([]);
  });

  it('has a provider look again, rather than wait out its back-off', async () => {
    // Its own looks would come at 63 s and 123 s.
    const slow = resource('slow', { deletionMs: 65_000 });
    const world = await inMemory([CONFIG, slow], { crossplane: { hearsOfDeletion: false } });
    const { startedAt, endedAt } = await (await world.startProcess()).tearDown([slow]);
    expect(Date.parse(endedAt!) - Date.parse(startedAt)).toBeLessThan(76_000);
  });

  it('says why a resource that was just created is slow to go', async () => {
    const fresh = resource('fresh');
    const world = await inMemory([CONFIG, fresh], { crossplane: { recordsCreation: true } });
    const { tearDown, store } = await world.startProcess();
    const { id, status } = await tearDown([fresh]);
    expect(status).toBe('done');
    expect(await store.read(id)).toContainEqual(
      expect.objectContaining({ detail: expect.stringContaining('It is new') }),
    );
  });
});
