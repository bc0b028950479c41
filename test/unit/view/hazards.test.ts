import { describe, expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';
import type { KubeObject } from '@/lib/model/kube-object';
import { composite, secret } from '@/lib/sandbox/platforms/builders';
import { eksPart, helmRelease, networkPart, site } from '@/lib/sandbox/platforms/parts';
import { databaseNamespace, nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import type { SimulationOptions } from '@/lib/sandbox/simulation';
import { atOnce } from '@/lib/model/work';
import { hazardsOf } from '@/lib/view/hazards';
import { CONFIG, configReading, resource, usage, xr } from '../../support/manifests';
import { inMemory } from '../../support/memory';

async function worldOf(objects: KubeObject[], options?: Partial<SimulationOptions>) {
  const world = await inMemory(objects, options);
  const { graph } = await world.startProcess();
  const hazards = (top: KubeObject) => atOnce(hazardsOf(graph, graph.get(world.uidOf(top))!));
  return {
    hazards,
    pausesFor: (top: KubeObject) => [...hazardsOf(graph, graph.get(world.uidOf(top))!)].length,
    codes: (top: KubeObject) => hazards(top).map(({ code }) => code),
    async applyFixes(top: KubeObject) {
      const fixes = hazards(top).flatMap(({ fix }) => parseAllDocuments(fix!).map((one) => one.toJS()));
      await world.wait(world.simulation.apply(fixes));
      await world.clock.advance(0);
    },
    async isStrandedBy(top: KubeObject, policy: 'Background' | 'Foreground', user: KubeObject) {
      expect(await world.tryDelete(top, policy)).toBe(true);
      await world.clock.advance(3_600_000);
      return world.simulation.get(user) !== undefined;
    },
  };
}

/** The Release, the cluster and the kubeconfig's writer are parts of one XR. */
function flatPlatform() {
  const place = site({ prefix: 'p' });
  const network = networkPart(place);
  const host = eksPart(place, network);
  const release = helmRelease(place, host, 'chart');
  const parts = [host.cluster, host.clusterAuth, host.helmConfig, release];
  const top = composite(place.kinds.composites.cluster, place.meta('flat'), parts);
  return { objects: [...place.objects, network.network, top], top, release };
}

describe.each([
  ['a Usage by an XR', () => nestedPlatform({ prefix: 'p' }), ['usage-by-composite']],
  ['a Usage by a namespaced XR', () => nestedPlatform({ prefix: 'p', shape: 'v2' }), ['usage-by-composite']],
  [
    'no Usage',
    () => nestedPlatform({ prefix: 'p', withUsage: false }),
    ['order-by-secret', 'unprotected-config-usage'],
  ],
  ['one flat XR', flatPlatform, ['order-by-secret', 'unprotected-config-usage']],
])('a Release on a cluster, with %s', (_, build, codes) => {
  it('is named, and a plain delete does strand it', async () => {
    const { objects, top, release } = build();
    const world = await worldOf(objects);
    expect(world.codes(top)).toEqual(codes);
    expect(world.hazards(top)[0]!.stranded).toMatchObject([{ name: release.metadata.name }]);
    expect(await world.isStrandedBy(top, 'Background', release)).toBe(true);
  });

  it.each(['Background', 'Foreground'] as const)('goes in %s once the fix is applied', async (policy) => {
    const { objects, top, release } = build();
    const world = await worldOf(objects);
    await world.applyFixes(top);
    expect(world.codes(top)).toEqual([]);
    expect(await world.isStrandedBy(top, policy, release)).toBe(false);
  });
});

it('pauses while it writes a fix for very many users outside the stack', async () => {
  async function withReleases(count: number) {
    const place = site({ prefix: 'p' });
    const network = networkPart(place);
    const host = eksPart(place, network);
    const parts = [host.cluster, host.clusterAuth, host.helmConfig];
    const top = composite(place.kinds.composites.cluster, place.meta('host'), parts);
    const releases = Array.from({ length: count }, (_, index) => helmRelease(place, host, `chart-${index}`));
    const world = await worldOf([...place.objects, network.network, top, ...releases]);
    expect(parseAllDocuments(world.hazards(top)[0]!.fix!)).toHaveLength(count);
    return world.pausesFor(top);
  }
  expect(await withReleases(130)).toBeGreaterThan(await withReleases(1));
});

describe('a stack that a plain delete is safe for', () => {
  it('has a Usage by the Release itself', async () => {
    const { objects, eks, addon, network } = separateRoots({ prefix: 'p' });
    expect([eks, addon, network].flatMap((await worldOf(objects)).codes)).toEqual([]);
  });

  it('has a composed Usage under a claim that deletes in the foreground', async () => {
    const { objects, top } = nestedPlatform({ prefix: 'p', claim: 'Foreground' });
    expect((await worldOf(objects)).codes(top)).toEqual([]);
  });

  it('has only users that keep their cloud resource', async () => {
    const [used, user] = [xr('used', resource('a')), xr('user', resource('b', { orphan: true }))];
    const world = await worldOf([CONFIG, used, user, usage('u', { of: used, by: user })]);
    expect(world.codes(user)).toEqual([]);
  });
});

describe('ProviderConfigUsages', () => {
  it('are no hazard under a claim that deletes in the background', async () => {
    const { objects, top } = nestedPlatform({ prefix: 'p', claim: 'Background', withUsage: false });
    expect((await worldOf(objects)).codes(top)).toEqual(['order-by-secret']);
  });

  it('are a hazard in a namespace that no Usage mends, unless they have their finalizer', async () => {
    const { objects, namespace, schema } = databaseNamespace({ prefix: 'p' });
    const bare = await worldOf(objects);
    expect(bare.codes(namespace)).toEqual(['order-by-secret', 'unprotected-config-usage']);
    expect(bare.hazards(namespace)[1]!.fix).toBeUndefined();
    expect(await bare.isStrandedBy(namespace, 'Background', schema)).toBe(true);
    const finalized = await worldOf(objects, { crossplane: { configUsageFinalizer: true } });
    expect(finalized.codes(namespace)).toEqual(['order-by-secret']);
  });
});

it('offers no Usage between a namespaced Secret and a cluster-scoped user', async () => {
  const { namespace } = site({ prefix: 'p' });
  const credentials = { name: 'credentials', namespace: 'p' };
  const config = configReading('own', credentials);
  const world = await worldOf([namespace, secret(credentials), config, resource('a', { config })]);
  expect(world.hazards(namespace)).toMatchObject([{ code: 'order-by-secret', fix: undefined }]);
});
