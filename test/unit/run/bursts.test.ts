import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { managed, namespace, providerConfig } from '@/lib/sandbox/platforms/builders';
import { CATALOG } from '@/lib/sandbox/platforms/catalog';
import { argoApplication } from '@/lib/sandbox/platforms/gitops';
import { inOps, underGitOps } from '../../support/gitops';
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

  it('suspends a manager as early as the most urgent step that waits for it', async () => {
    const bottom = resource('bottom');
    const middle = resource('middle', { needs: { subnetRef: bottom } });
    const top = resource('top', { needs: { subnetRef: middle } });
    const unmanaged = loners(10).flatMap((base, index) => [
      base,
      resource(`user-${index}`, { needs: { subnetRef: base } }),
    ]);
    const app = argoApplication(inOps('app'), [bottom, middle, top]);
    const { start, plan, clock, sent } = await underGitOps([app, ...unmanaged], () => ({
      delete: () => new Promise(() => undefined),
    }));
    await start((await plan([...unmanaged, bottom, middle, top], { suspendManagers: true })).id);
    await clock.advance(1000);
    expect(sent()).toEqual(['patch app']);
  });

  it('holds nothing back for the namespace around a chain, which goes last', async () => {
    const config = providerConfig(CATALOG.v2.providers.aws.clusterConfig, { name: 'shared' });
    const shop = namespace('shop');
    const inShop = (name: string, needs = {}) =>
      managed(CATALOG.v2.managed.subnet, { name, namespace: 'shop' }, { config, needs, deletionMs: 1000 });
    const bases = Array.from({ length: 20 }, (_, index) => inShop(`base-${index}`));
    const user = inShop('user', { subnetRefs: bases });
    let basesSent = 0;
    const { start, plan, clock } = await cluster([config, shop, ...bases, user], (real) => ({
      delete: (ref, ...rest) =>
        ref.name.startsWith('base') ? new Promise(() => (basesSent += 1)) : real.delete(ref, ...rest),
    }));
    await start((await plan([shop])).id);
    while (basesSent === 0) await clock.advance(500);
    await clock.advance(500);
    expect(basesSent).toBe(20);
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
