import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { resource, xr } from '../../support/manifests';
import { cluster } from '../../support/runs';

const loners = (count: number) => Array.from({ length: count }, (_, index) => resource(`loner-${index}`));

/** How many have been sent after 1, 3, 5, 7, 9 and 29 s. */
async function deletesWhileNoneIsAnswered(targets: KubeObject[]) {
  let sent = 0;
  const { start, plan, clock } = await cluster(targets, () => ({
    delete: () => new Promise(() => (sent += 1)),
  }));
  await start((await plan(targets)).id);
  const counts = [];
  for (const ms of [1000, 2000, 2000, 2000, 2000, 20_000]) {
    await clock.advance(ms);
    counts.push(sent);
  }
  return counts;
}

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

  it('sends up to 64 at once if none is more urgent than the rest', async () => {
    expect(await deletesWhileNoneIsAnswered(loners(70))).toEqual([64, 64, 64, 64, 64, 64]);
  });

  it('holds the rest back for a longer chain, but ever less', async () => {
    const base = resource('base');
    const targets = [...loners(70), base, resource('user', { needs: { subnetRef: base } })];
    expect(await deletesWhileNoneIsAnswered(targets)).toEqual([4, 8, 16, 32, 64, 64]);
  });
});
