import { describe, expect, it } from 'vitest';
import { parseCap } from '@/lib/cli/max-objects';
import { leftByRun } from '@/lib/run/left';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace } from '@/lib/sandbox/platforms/builders';
import { call } from '../../support/calls';
import { CONFIG, resource, usage, xr } from '../../support/manifests';
import { cluster, walked } from '../../support/runs';

const map = (name: string, home = 'default') =>
  manifest(BUILT_IN.configMap, { name, namespace: home, labels: { env: 'ci' } });

describe('--exclude', () => {
  it.for([
    [['providerconfig', 'cm'], ['app']],
    [['ProviderConfig/Default,configmaps/shared'], ['app', 'own']],
  ] as const)('%j leaves those out of the files', async ([exclude, expected]) => {
    const objects = [resource('app'), map('shared'), map('own')];
    const world = await cluster(objects);
    const { names, plan } = await call(world, world, [CONFIG, ...objects], { exclude: [...exclude] });
    expect([names, plan.blockers]).toEqual([expected, []]);
  });

  it('blocks when a namespace or an owner would take the object anyway', async () => {
    const [home, shared, root] = [namespace('home'), map('shared', 'home'), xr('root', resource('part'))];
    const world = await cluster([home, shared, root]);
    const { plan } = await call(world, world, [home, shared, root], { exclude: ['cm', 'subnet/part'] });
    expect(plan.blockers.map(({ code, message }) => `${code}: ${message}`).sort()).toEqual([
      'excluded: ConfigMap/shared (in home) is excluded, but would go with Namespace/home.',
      'excluded: Subnet/part is excluded, but would go with XApp/root.',
    ]);
  });

  it('does not advise including a user that it has excluded', async () => {
    const objects = [resource('app')];
    const world = await cluster(objects);
    const { plan } = await call(world, world, [CONFIG, ...objects], { exclude: ['subnet'] });
    expect(plan.blockers).toMatchObject([
      {
        code: 'outside-user',
        cause: { name: 'app' },
        include: undefined,
        hint: expect.stringContaining('Exclude ProviderConfig/default as well'),
      },
    ]);
  });

  it('also holds against what is left of an earlier run', async () => {
    const { root } = walked();
    const world = await cluster([root, map('quick')]);
    await (await call(world, world, [root, map('quick')])).run({ timeoutMs: 2000 });
    const { plan } = await call(world, world, [root, map('quick')], { exclude: ['subnet/base'] });
    expect(plan.blockers).toMatchObject([{ code: 'excluded' }]);
  });

  it('takes a kind that is in the files and not in the cluster', async () => {
    const stranger = { apiVersion: 'example.org/v1', kind: 'Recipe', metadata: { name: 'notes' } };
    const world = await cluster([map('own')]);
    expect((await call(world, world, [map('own'), stranger], { exclude: ['recipe'] })).names).toEqual([
      'own',
    ]);
  });

  it.for([
    ['cm/shraed', 'bad-request'],
    ['confgmap', 'unknown-kind'],
    ['cm/', 'bad-request'],
    ['cm,', 'bad-request'],
  ])('refuses the slip "%s"', async ([word, code]) => {
    const world = await cluster([map('shared')]);
    await expect(call(world, world, [map('shared')], { exclude: [word!] })).rejects.toMatchObject({ code });
  });
});

describe('--max-objects', () => {
  it('has a default only where --yes meets a search, and can be lifted', async () => {
    const maps = Array.from({ length: 101 }, (_, index) => map(`map-${index}`));
    const world = await cluster(maps);
    const codesOf = async (targets, options) =>
      (await call(world, world, targets, options)).plan.blockers.map(({ code }) => code);
    const search = { selector: 'env=ci', yes: true };
    expect(await codesOf('cm', search)).toEqual(['too-many']);
    expect(await codesOf('cm', { ...search, keepGoing: true })).toEqual(['too-many']);
    expect(await codesOf(maps, { yes: true, allNamespaces: true })).toEqual(['too-many']);
    expect(await codesOf('cm', { ...search, maxObjects: 101 })).toEqual([]);
    expect(await codesOf('cm', { ...search, maxObjects: parseCap('unlimited') })).toEqual([]);
    expect(await codesOf('cm', { ...search, yes: false })).toEqual([]);
    expect(await codesOf(maps, { yes: true })).toEqual([]);
    expect(await codesOf('cm/map-0', { maxObjects: parseCap('0') })).toEqual(['too-many']);
  });

  it.for(['', '-1', '1.5', 'many'])('refuses "%s"', (text) => {
    expect(() => parseCap(text)).toThrow('whole number');
  });
});

describe('--must-exist', () => {
  const mustExist = { mustExist: true };

  it('fails for one absent target among several, and for a selector that finds nothing', async () => {
    const world = await cluster([map('here'), namespace('other'), map('typo', 'other')]);
    await expect(call(world, world, 'cm here typo', mustExist)).rejects.toThrow(
      'but ConfigMap/typo (in other) does',
    );
    await expect(
      call(world, world, 'cm here typo', { ...mustExist, namespace: 'default' }),
    ).rejects.toMatchObject({
      message: 'ConfigMap/typo (in default) does not exist.',
      hint: expect.stringContaining('one of that name in other'),
    });
    await expect(call(world, world, 'cm', { ...mustExist, selector: 'env=none' })).rejects.toThrow(
      'No object',
    );
  });

  it('is not switched off by a plain object that happens to be going', async () => {
    const passing = manifest(BUILT_IN.configMap, {
      name: 'passing',
      namespace: 'home',
      finalizers: ['example.org/hold'],
    });
    const world = await cluster([namespace('home'), passing]);
    expect(await world.tryDelete(passing)).toBe(true);
    await world.clock.advance(100);
    await expect(call(world, world, 'ns home typo', mustExist)).rejects.toThrow(
      'Namespace/typo does not exist',
    );
  });

  it.for([
    ['leftovers', () => xr('root', resource('slow', { deletionMs: 60_000 }))],
    ['a pause', () => walked().root],
  ] as const)(
    'lets a retry finish where %s shows an earlier attempt, but not once all is gone',
    async ([, make]) => {
      const targets = [make(), map('quick')];
      const world = await cluster(targets);
      await (await call(world, world, targets, mustExist)).run({ timeoutMs: 2000 });
      expect(world.simulation.get(map('quick'))).toBeUndefined();
      const other = await world.startProcess();
      expect((await (await call(world, other, targets, mustExist)).run()).status).toBe('done');
      await expect(call(world, other, targets, mustExist)).rejects.toMatchObject({ code: 'not-found' });
    },
  );
});

describe('--stall-timeout', () => {
  it('ends a run whose controller only keeps retrying, and keeps its pauses', async () => {
    const base = resource('base');
    const refusal = { message: 'deletion protection is on', until: { field: 'protected', value: false } };
    const roots = [
      xr('root', base, resource('user', { needs: { subnetRef: base }, refusal })),
      resource('free'),
    ];
    const world = await cluster(roots);
    const run = await (await call(world, world, roots)).run({ stallMs: 120_000 });
    expect(run).toMatchObject({ status: 'stalled', message: 'Nothing moved for 120 s.' });
    expect(Date.parse(run.endedAt!) - Date.parse(run.startedAt)).toBeLessThan(130_000);
    expect(world.pausedObjects()).toHaveLength(1);
    expect(leftByRun(world.graph, run)).toMatchObject([
      { target: { name: 'root' }, reason: 'stuck', message: expect.stringContaining(refusal.message) },
    ]);
  });

  it('lets a run go on for as long as something moves', async () => {
    const parts = ['a', 'b', 'c', 'd'].map((name) => resource(name, { deletionMs: 20_000 }));
    const guards = parts.slice(1).map((of, index) => usage(`guard-${index}`, { of, by: parts[index] }));
    const world = await cluster([...parts, ...guards]);
    const run = await (await call(world, world, parts)).run({ stallMs: 45_000 });
    expect(run.status).toBe('done');
    expect(Date.parse(run.endedAt!) - Date.parse(run.startedAt)).toBeGreaterThan(80_000);
  });
});
