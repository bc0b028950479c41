import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import type { CrossplaneOptions } from '@/lib/sandbox/crossplane';
import { nameRefOf, uidOf } from '@/lib/sandbox/objects';
import { namespace, ownedBy } from '@/lib/sandbox/platforms/builders';
import { databaseNamespace, nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { boundVolume } from '@/lib/sandbox/platforms/workloads';
import type { Copy } from '@/lib/sandbox/simulation';
import { HOLD, widget } from '@/test/contract/api-cases';
import { virtualWorld } from './virtual-world';

const HOUR_MS = 3_600_000;

async function copyOf(manifests: KubeObject[], crossplane?: CrossplaneOptions): Promise<Copy> {
  const { apply, simulation, cluster } = await virtualWorld({ crossplane, uidSeed: 7 });
  await apply(manifests);
  const objects = simulation
    .objects()
    .map((object) => JSON.parse(JSON.stringify(SHIPPED.allowlist.keep(object))));
  return { objects, kinds: (await cluster.discover()).kinds };
}

function without(copy: Copy, kind: string): Copy {
  return { ...copy, objects: copy.objects.filter((object) => object.kind !== kind) };
}

describe('a simulation', () => {
  it('logs requests by actor, and closes one connection at a time', async () => {
    const { simulation, ...world } = await virtualWorld();
    const [owner] = await world.apply([widget('owner'), ownedBy(widget('owner'), widget('child'))]);
    const mine = simulation.connect('me');
    await mine.delete(refOf(owner!), 'Background');
    await expect(mine.delete(refOf(owner!))).rejects.toThrow('not found');
    mine.close();
    await expect(mine.discover()).rejects.toMatchObject({ code: 'unreachable' });
    await world.untilGone(widget('child'));
    expect(simulation.requests('me')).toMatchObject([
      { verb: 'delete', ref: refOf(owner!), propagation: 'Background', code: 200 },
      { verb: 'delete', code: 404 },
    ]);
    expect(simulation.requests('garbage-collector')).toMatchObject([
      { verb: 'delete', ref: { name: 'child' } },
    ]);
  });

  it('collects and finalizes nothing without a controller manager', async () => {
    const world = await virtualWorld({ controllerManager: false });
    const [owner, empty] = [widget('owner'), namespace('empty')];
    await world.apply([empty, owner, ownedBy(owner, widget('child'))]);
    await world.remove(owner);
    await world.remove(empty);
    await world.wait(HOUR_MS);
    expect([await world.stateOf(widget('child')), await world.stateOf(empty)]).toEqual([
      'live',
      'terminating',
    ]);
  });

  it.each([
    ['Delete', 'gone'],
    ['Retain', 'live'],
  ] as const)('leaves a volume with the reclaim policy %s %s', async (policy, state) => {
    const world = await virtualWorld();
    const { volume, volumeClaim } = boundVolume({ name: 'data', namespace: 'default' }, policy);
    await world.apply([volume, volumeClaim]);
    await world.remove(volumeClaim);
    await world.wait(HOUR_MS);
    expect(await world.stateOf(volume)).toBe(state);
  });

  it('plays out the same way every time', async () => {
    const play = async () => {
      const world = await virtualWorld();
      const { objects, top } = nestedPlatform({ prefix: 'same', claim: 'Foreground' });
      await world.apply(objects);
      await world.remove(top);
      await world.wait(HOUR_MS);
      expect(world.cloud.remaining()).toEqual([]);
      return world.simulation.history.entries();
    };
    expect(await play()).toEqual(await play());
  });
});

describe('a copy', () => {
  const platform = nestedPlatform({ prefix: 'shop', claim: 'Background' });

  it.each(['nothing', 'Secret', 'ProviderConfigUsage', 'ClusterClaim', 'XCluster', 'Namespace'])(
    'with %s left out stays as it is',
    async (kind) => {
      const copy = without(await copyOf(platform.objects), kind);
      const { simulation, wait } = await virtualWorld({ copy });
      await wait(HOUR_MS);
      expect(simulation.objects().map(uidOf)).toEqual(copy.objects.map(uidOf));
    },
  );

  it('makes again what a live claim or XR refers to', async () => {
    const world = await virtualWorld({ copy: await copyOf(platform.objects) });
    await world.remove(platform.release);
    await world.until('a new Release', () => world.simulation.history.wasRecreated(platform.release));
    await world.remove(platform.root);
    await world.until('a new XR', () => world.simulation.history.wasRecreated(platform.root));
    expect((await world.get(platform.root))!.spec).toMatchObject({ claimRef: nameRefOf(platform.top) });
  });

  it('strands a Release on a plain delete', async () => {
    const world = await virtualWorld({ copy: await copyOf(platform.objects) });
    await world.remove(platform.top, 'Background');
    await world.wait(HOUR_MS);
    expect(await world.stateOf(platform.cluster)).toBe('gone');
    expect(await world.untilMessage(platform.release, 'Synced', 'connect failed')).toContain(
      'shop-kubeconfig',
    );
  });

  it('takes a Secret that it never had to be there, unless it is known to be missing', async () => {
    const copy = without(await copyOf(platform.objects), 'Secret');
    const outcomeWith = async (missing: KubeObject[]) => {
      const world = await virtualWorld({ copy: { ...copy, missing: missing.map(nameRefOf) } });
      await world.remove(platform.top, 'Background');
      await world.wait(HOUR_MS);
      return world.stateOf(platform.release);
    };
    expect([await outcomeWith([]), await outcomeWith([platform.kubeconfigSecret])]).toEqual([
      'gone',
      'terminating',
    ]);
  });

  it.each([
    [true, 'cannot get credentials secret'],
    [false, 'cannot apply ProviderConfigUsage'],
  ])('infers that usages are protected: %s', async (configUsageFinalizer, failure) => {
    const { objects, namespace: home, schema } = databaseNamespace({ prefix: 'db' });
    const world = await virtualWorld({ copy: await copyOf(objects, { configUsageFinalizer }) });
    await world.remove(home);
    expect(await world.untilMessage(schema, 'Synced', 'connect failed')).toContain(failure);
  });

  it('finishes what was already terminating, with unknown finalizers and unknown kinds', async () => {
    const metadata = {
      name: 'old',
      uid: 'kept-uid',
      deletionTimestamp: '2031-01-01T00:00:00Z',
      finalizers: [HOLD, 'finalizer.managedresource.crossplane.io'],
    };
    const vault = { apiVersion: 'keyvault.azure.upbound.io/v1beta1', kind: 'Vault', metadata };
    const world = await virtualWorld({ copy: { objects: [vault], kinds: [] } });
    await world.untilGone(vault);
    expect(world.simulation.history.gone(vault)!.ref.uid).toBe('kept-uid');
    expect(world.cloud.eventsOf(vault).at(-1)!.event).toBe('gone');
  });
});
