import { describe, expect, it } from 'vitest';
import { MOST_STEPS_AT_ONCE, withGraphNow } from '@/lib/run/graph-now';
import { ownedBy } from '@/lib/sandbox/platforms/builders';
import { resource, usage, xr } from '../../support/manifests';
import { unrehearsed } from '../../support/memory';
import { cluster } from '../../support/runs';
import { nameRefOf } from '@/lib/sandbox/objects';

/** `base` goes 10 s after the start, and the rest makes the run a large one. */
async function largeRun() {
  const base = resource('base');
  const user = resource('user', { needs: { subnetRef: base }, deletionMs: 10_000 });
  const fillers = Array.from({ length: MOST_STEPS_AT_ONCE }, (_, index) =>
    resource(`filler-${index}`, { deletionMs: 20_000 }),
  );
  const roots = [xr('root', base, user), xr('rest', ...fillers)];
  const world = await cluster(roots);
  const teardowns = unrehearsed(world.source);
  const { id } = await world.wait(teardowns.plan(roots.map(nameRefOf)));
  return {
    ...world,
    base,
    root: roots[0]!,
    start: () => world.wait(teardowns.start(id)),
    ended: () => world.wait(teardowns.ended(id)),
  };
}

describe('a large run', { timeout: 120_000 }, () => {
  it('pauses in a check, which sees nothing of what changes meanwhile', async () => {
    const base = resource('base');
    const { source, graph, clock, wait, uidOf } = await cluster([base]);
    const uid = uidOf(base);
    const seen = await wait(
      withGraphNow(source, MOST_STEPS_AT_ONCE + 1, function* (now) {
        clock.after(0, () => graph.remove(uid));
        while (graph.get(uid)) yield;
        return now.get(uid);
      }),
    );
    expect(seen?.ref.name).toBe('base');
  });

  it('keeps its order, and reports every fate', async () => {
    const { start, ended, deleted, simulation } = await largeRun();
    await start();
    const { status, steps } = await ended();
    expect(status).toBe('done');
    expect(deleted().filter((name) => name === 'user' || name === 'base')).toEqual(['user', 'base']);
    expect(steps.filter(({ external }) => external?.fate === 'destroyed')).toHaveLength(
      MOST_STEPS_AT_ONCE + 2,
    );
    expect(simulation.cloud.remaining()).toEqual([]);
  });

  it('does not start if its reach has grown', async () => {
    const { start, root, simulation, wait, sent } = await largeRun();
    await wait(simulation.apply([ownedBy(root, resource('newcomer'))]));
    await expect(start()).rejects.toThrow('Subnet/newcomer would go too');
    expect(sent()).toEqual([]);
  });

  it('stops when a protection appears', async () => {
    const { start, ended, base, simulation, wait, clock, deleted } = await largeRun();
    await start();
    await clock.advance(1000);
    await wait(simulation.apply([usage('guard', { of: base, reason: 'Stop' })]));
    expect(await ended()).toMatchObject({ status: 'blocked', blockers: [{ code: 'protected' }] });
    expect(deleted()).not.toContain('base');
  });
});
