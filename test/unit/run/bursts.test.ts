import { describe, expect, it } from 'vitest';
import { resource, xr } from '../../support/manifests';
import { cluster } from '../../support/runs';

const loners = (count: number) => Array.from({ length: count }, (_, index) => resource(`loner-${index}`));

describe('a run in which many steps are free at once', () => {
  it('begins with the longest chains, and with the pauses that they wait for', async () => {
    const bottom = resource('z-bottom');
    const middle = resource('z-middle', { needs: { subnetRef: bottom } });
    const root = xr('z-root', bottom, middle, resource('z-top', { needs: { subnetRef: middle } }));
    const base = resource('y-base');
    const targets = [...loners(10), base, resource('y-user', { needs: { subnetRef: base } }), root];
    const { tearDown, sent } = await cluster(targets);
    expect((await tearDown(targets)).status).toBe('done');
    const writes = sent().filter(({ verb }) => verb === 'patch' || verb === 'delete');
    expect(writes.slice(0, 2).map(({ ref }) => ref.name)).toEqual(['z-root', 'y-user']);
  });

  it('sends ever more at a time while none is answered, up to a limit', async () => {
    const targets = loners(70);
    let hanging = 0;
    const { start, plan, clock } = await cluster(targets, () => ({
      delete: () => new Promise(() => (hanging += 1)),
    }));
    await start((await plan(targets)).id);
    const counts = [];
    for (const ms of [1000, 2000, 2000, 2000, 2000, 20_000]) {
      await clock.advance(ms);
      counts.push(hanging);
    }
    expect(counts).toEqual([4, 8, 16, 32, 64, 64]);
  });
});
