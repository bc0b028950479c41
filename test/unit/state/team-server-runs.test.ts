import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { nameRefOf } from '@/lib/sandbox/objects';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { refuseIfTeamServerHas } from '@/lib/state/team-server-runs';
import { hold } from '../../browser/support/holds';
import { replicated, STATE_NAMESPACE, underWay } from './support';

/** A process with a state folder, as `teardown delete` is. */
async function onLaptop({ startProcess }) {
  const laptop = await startProcess();
  laptop.teardowns.refuseIfTaken = (refs) => refuseIfTeamServerHas(laptop.source, refs);
  return { ...laptop, begin: async (target) => laptop.start((await laptop.plan([target])).id) };
}

describe('a run that does not share the state of a team server', () => {
  it('is refused what that server is tearing down, and nothing else', async () => {
    const world = await underWay();
    const other = manifest(BUILT_IN.configMap, { name: 'other' });
    await world.wait(world.simulation.apply([other]));
    const { begin, tearDown } = await onLaptop(world);
    await expect(begin(world.top)).rejects.toMatchObject({
      code: 'conflict',
      hint: `Follow that run on the team server that keeps its state in ${STATE_NAMESPACE.metadata.name}, at /runs/${world.id}.`,
    });
    expect(world.simulation.requests('teardown')).toEqual([]);
    expect((await tearDown([other])).status).toBe('done');
  });

  it('is not resumed while that server has its objects', async () => {
    const world = await underWay();
    await world.wait(world.first.teardowns.interrupt());
    const laptop = await onLaptop(world);
    const id = await laptop.begin(world.top);
    await world.wait(laptop.teardowns.interrupt());
    await world.wait(world.first.teardowns.resume(world.id));
    await expect(world.wait(laptop.teardowns.resume(id))).rejects.toThrow(`by run ${world.id}`);
  });

  it('may start five minutes after that server has died', async () => {
    const world = await underWay();
    world.first.life.kill();
    const { begin } = await onLaptop(world);
    await world.clock.advance(4 * 60_000);
    await expect(begin(world.top)).rejects.toThrow('already being torn down');
    await world.clock.advance(60_000);
    await expect(begin(world.top)).resolves.toBeTypeOf('string');
  });

  it('reads a plan that is stored in parts', async () => {
    const home = namespace('large');
    const maps = Array.from({ length: 700 }, () =>
      manifest(BUILT_IN.configMap, { name: randomUUID(), namespace: 'large' }),
    );
    const world = await replicated([home, ...maps]);
    await world.wait(hold(world.simulation, maps[0]!));
    const id = await (await world.startReplica()).begin(home);
    expect(world.objectsOf(id).length).toBeGreaterThan(1);
    const { begin } = await onLaptop(world);
    await expect(begin(maps[0])).rejects.toThrow(`by run ${id}`);
  });

  it.for(['{', '{"blocks":[],"tail":"bm90IGd6aXA="}', '{"blocks":[["absent"]],"tail":""}'])(
    'is not stopped by a record that cannot be read: %s',
    async (head) => {
      const world = await underWay();
      const { begin } = await onLaptop(world);
      await world.wait(
        world.simulation.admin.patch(nameRefOf(world.objectsOf(world.id)[0]!), { data: { head } }),
      );
      await expect(begin(world.top)).resolves.toBeTypeOf('string');
    },
  );
});
