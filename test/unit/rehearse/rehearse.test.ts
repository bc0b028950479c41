import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Future } from '@/lib/rehearse/rehearsal';
import { rehearse } from '@/lib/rehearse/rehearse';
import { manifest } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import { databaseNamespace, nestedPlatform, separateRoots } from '@/lib/sandbox/platforms/topologies';
import { runCli } from '../../support/cli';
import { CONFIG, resource, xr } from '../../support/manifests';
import { inMemory, type World } from '../../support/memory';

async function rehearsalOf(
  objects: KubeObject[],
  targets: KubeObject[],
  earlier?: (world: World) => Promise<unknown>,
) {
  const world = await inMemory(objects);
  await earlier?.(world);
  const { plan, graph } = await world.startProcess();
  const before = world.simulation.objects();
  const rehearsal = await rehearse(graph, await plan(targets), world.clock.now());
  expect(world.simulation.requests('teardown')).toEqual([]);
  expect(world.simulation.objects()).toEqual(before);
  return rehearsal;
}

const fateOf = ({ fates }: Future, { metadata }: KubeObject) =>
  fates.find(({ ref }) => ref.name === metadata.name);

describe('a rehearsal', () => {
  it.for([{ shape: 'v1', claim: 'Background' }, { shape: 'v2' }, { withUsage: false }] as const)(
    'shows a plain delete stranding a Release that the plan removes: %j',
    async (variant) => {
      const { objects, top, release } = nestedPlatform({ prefix: 'p', ...variant });
      const { plan, plain } = await rehearsalOf(objects, [top]);
      expect(plan).toMatchObject({
        isClean: true,
        summary: expect.stringMatching(/^All \d+ gone, in order/),
      });
      expect(plain.isClean).toBe(false);
      expect(fateOf(plain, release)).toMatchObject({
        fate: 'stranded',
        why: expect.stringContaining('cannot get credentials secret'),
      });
    },
  );

  it('shows what a Usage denies', async () => {
    const { objects, addon, eks, network, cluster, vpc } = separateRoots({ prefix: 'p' });
    const { plan, plain } = await rehearsalOf(objects, [addon, eks, network]);
    expect(plan.isClean).toBe(true);
    expect(fateOf(plain, eks)).toMatchObject({ fate: 'denied', why: expect.stringContaining('in-use by 1') });
    expect(fateOf(plain, cluster)?.fate).toBe('stays');
    expect(fateOf(plain, vpc)).toMatchObject({
      fate: 'stranded',
      why: expect.stringContaining('DependencyViolation'),
    });
  });

  it('shows a namespace that hangs', async () => {
    const { objects, namespace, schema } = databaseNamespace({ prefix: 'p' });
    const { plan, plain } = await rehearsalOf(objects, [namespace]);
    expect(plan.isClean).toBe(true);
    expect([fateOf(plain, namespace)?.fate, fateOf(plain, schema)?.fate]).toEqual(['stranded', 'stranded']);
  });

  it('shows what a replay takes beyond a blocked plan', async () => {
    const { objects, addon, eks, cluster } = separateRoots({ prefix: 'p', replayDeletion: true });
    const { plan, plain } = await rehearsalOf(objects, [addon], (world) => world.tryDelete(eks));
    expect(plan.summary).toContain('blocked');
    expect(fateOf(plain, cluster)).toMatchObject({
      fate: 'gone',
      why: expect.stringContaining('not in the plan'),
    });
  });

  it('shows a bystander that loses its credentials', async () => {
    const { objects, eks, release, addon } = separateRoots({ prefix: 'p' });
    const unguarded = { ...addon, spec: { templates: [release] } };
    const { plain } = await rehearsalOf(
      objects.map((object) => (object === addon ? unguarded : object)),
      [eks],
    );
    expect(fateOf(plain, release)).toMatchObject({
      fate: 'stranded',
      why: expect.stringContaining('It still needs'),
    });
  });

  it('shows a part that its parent makes again', async () => {
    const part = resource('part');
    expect(fateOf((await rehearsalOf([CONFIG, xr('root', part)], [part])).plain, part)?.fate).toBe(
      'recreated',
    );
  });

  it('releases an unknown finalizer, says that it assumed so, and gives no durations', async () => {
    const widget = manifest(WIDGET, { name: 'widget', finalizers: ['example.org/cleanup'] });
    const rehearsal = await rehearsalOf([widget], [widget]);
    expect([rehearsal.plan.isClean, rehearsal.plain.isClean]).toEqual([true, true]);
    expect(rehearsal.assumptions.join()).toMatch(/cloud agrees.*Finalizers .* released/);
    expect(rehearsal.plan.fates).toEqual([{ ref: expect.anything(), fate: 'gone', why: undefined }]);
  });

  it('is printed for a dump', async () => {
    const { code, stdout } = await runCli([
      'plan',
      'xeks/eks',
      '--include-users',
      '--rehearse',
      '--from',
      'test/fixtures/cases/in-use.yaml',
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /Rehearsal of this plan: All 3 gone[^]*plain kubectl delete[^]*denied +XEKS\/eks[^]*The rehearsal assumed/,
    );
  });
});
