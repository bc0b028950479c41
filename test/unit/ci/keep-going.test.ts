import { describe, expect, it, vi } from 'vitest';
import type { KubeObject } from '@/lib/model/kube-object';
import { atOnce } from '@/lib/model/work';
import { indexSteps } from '@/lib/plan/describe';
import { driftByStack } from '@/lib/plan/held-back';
import { leftByRun } from '@/lib/run/left';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, namespace, ownedBy, usage as usageOfKind } from '@/lib/sandbox/platforms/builders';
import { CATALOG, WIDGET } from '@/lib/sandbox/platforms/catalog';
import { call } from '../../support/calls';
import { CONFIG, resource, usage, xr } from '../../support/manifests';
import { cluster } from '../../support/runs';

const keepGoing = { keepGoing: true };
const lock = (of: KubeObject) => usage('lock', { of, reason: 'Keep it' });

describe('--keep-going, with a stack that is blocked at planning', () => {
  it('finishes the others, and leaves all that the blocked one needs', async () => {
    const subnet = resource('subnet');
    const database = resource('database', { needs: { subnetRef: subnet } });
    const roots = [
      xr('network', subnet, resource('route')),
      xr('data', database),
      xr('free', resource('part')),
    ];
    const world = await cluster([...roots, lock(database)]);
    const { reasons, run, left } = await call(world, world, [CONFIG, ...roots], keepGoing);
    expect(reasons).toEqual({ default: 'waiting', network: 'waiting', data: 'blocked' });
    expect(left.find(({ reason }) => reason === 'blocked')?.message).toContain('protected by Usage/lock');
    expect((await run()).status).toBe('done');
    expect(world.simulation.cloud.remaining()).toHaveLength(3);
    expect(world.sent().filter(({ ref }) => ['network', 'data', 'route'].includes(ref.name))).toEqual([]);
  });

  it('never takes a protection for the one thing that is free to go', async () => {
    const database = resource('database');
    const world = await cluster([database, lock(database)]);
    const { plan, reasons } = await call(world, world, [database, lock(database)], keepGoing);
    expect(reasons).toEqual({ database: 'blocked', lock: 'blocked' });
    expect(plan.blockers).not.toEqual([]);
  });

  it('leaves the Usage that guards it from a user outside', async () => {
    const [used, user, free] = [resource('used'), resource('user'), resource('free')];
    const guard = usage('guard', { of: used, by: user });
    const world = await cluster([used, user, free, guard]);
    expect((await call(world, world, [used, guard, free], keepGoing)).names).toEqual(['free']);
  });

  it('leaves a stack that shares a part with it', async () => {
    const [locked, partner, free] = ['locked', 'partner', 'free'].map((name) => resource(name));
    const child = manifest(BUILT_IN.configMap, { name: 'shared' });
    const shared = ownedBy(partner!, ownedBy(locked!, child, { controller: false }), { controller: false });
    const world = await cluster([locked!, partner!, free!, shared, lock(locked!)]);
    expect((await call(world, world, [locked!, partner!, free!], keepGoing)).names).toEqual(['free']);
  });

  it('keeps the order given', async () => {
    const targets = ['first', 'locked', 'last'].map((name) => resource(name));
    const world = await cluster([...targets, lock(targets[1]!)]);
    const { names, reasons } = await call(world, world, targets, { ...keepGoing, inOrder: true });
    expect([names, reasons]).toEqual([['first'], { locked: 'blocked', last: 'waiting' }]);
  });

  it('does not remove a user that was only included for it', async () => {
    const [locked, base, free] = [resource('locked'), resource('base'), resource('free')];
    const user = resource('user', { needs: { subnetRef: base } });
    const world = await cluster([
      locked,
      base,
      user,
      free,
      usage('guard', { of: locked, by: user }),
      lock(locked),
    ]);
    const { names } = await call(world, world, [locked, base, free], { ...keepGoing, includeUsers: true });
    expect(names).toEqual(['free']);
  });

  it('goes on inside a namespace that only waits, but not inside one that is the blocked stack', async () => {
    const home = namespace('home');
    const [locked, free] = ['locked', 'free'].map((name) =>
      manifest(WIDGET, { name, namespace: 'home', finalizers: ['example.org/cleanup'] }),
    );
    const guard = usageOfKind(
      CATALOG.v2.usage,
      { name: 'lock', namespace: 'home' },
      { of: locked!, reason: 'Keep it' },
    );
    const world = await cluster([home, locked!, free!, guard]);
    const named = await call(world, world, [home, locked!, free!], keepGoing);
    expect([named.names, named.reasons]).toEqual([['free'], { home: 'waiting', locked: 'blocked' }]);
    expect((await call(world, world, [home, free!], keepGoing)).reasons).toEqual({
      home: 'blocked',
      free: 'blocked',
    });
  });
});

describe('--keep-going, when the cluster changes during the run', () => {
  function pair(name: string, deletionMs: number) {
    const base = resource(`${name}-base`);
    return {
      base,
      root: xr(name, base, resource(`${name}-user`, { needs: { subnetRef: base }, deletionMs })),
    };
  }

  async function withNewUserOf(names: string[], options = keepGoing) {
    const stacks = [pair('a', 10_000), pair('b', 10_000), pair('c', 60_000)];
    const roots = stacks.map(({ root }) => root);
    const world = await cluster(roots);
    const { start, ended } = await call(world, world, [CONFIG, ...roots], options);
    await start();
    await world.clock.advance(2000);
    const newcomer = resource('newcomer');
    const guards = stacks
      .filter(({ root }) => names.includes(root.metadata.name))
      .map(({ base }) => usage(`on-${base.metadata.name}`, { of: base, by: newcomer }));
    await world.wait(world.simulation.apply([newcomer, ...guards]));
    const run = await ended();
    const left = leftByRun(world.graph, run).map(({ target, reason }) => `${target.name} ${reason}`);
    return { run, left, bases: world.deleted().filter((name) => name.endsWith('-base')) };
  }

  it('freezes only the stack that is touched', async () => {
    const { run, left, bases } = await withNewUserOf(['a']);
    expect(run).toMatchObject({ status: 'blocked', blockers: [{ code: 'outside-user' }] });
    expect([left, bases]).toEqual([
      ['default waiting', 'a blocked'],
      ['b-base', 'c-base'],
    ]);
  });

  it('freezes both stacks of one new user, though it makes only one blocker', async () => {
    expect((await withNewUserOf(['a', 'b'])).bases).toEqual(['c-base']);
  });

  it('stops everything without the flag', async () => {
    expect((await withNewUserOf(['a'], { keepGoing: false })).bases).toEqual([]);
  });

  it('holds what a step needs when that step can no longer be seen', async () => {
    const [user, needed, free] = [manifest(WIDGET, { name: 'user' }), resource('needed'), resource('free')];
    const world = await cluster([user, needed, free]);
    const { plan } = await call(world, world, [user, needed], { inOrder: true });
    const steps = indexSteps([...plan.removes, ...(await call(world, world, [free])).plan.removes]);
    world.graph.remove(world.uidOf(user));
    vi.spyOn(world.graph, 'isGone').mockReturnValue(false);
    const { isHeld } = atOnce(driftByStack(world.graph, [], steps));
    expect([needed, free].map((object) => isHeld(world.uidOf(object)))).toEqual([true, false]);
  });

  it('holds the XR that has gained a part', async () => {
    const [grown, free] = [pair('grown', 10_000), pair('free', 20_000)];
    const world = await cluster([grown.root, free.root]);
    const { start, ended } = await call(world, world, [grown.root, free.root], keepGoing);
    await start();
    await world.wait(world.simulation.apply([ownedBy(grown.root, resource('late'))]));
    const run = await ended();
    expect(leftByRun(world.graph, run)).toMatchObject([{ target: { name: 'grown' }, reason: 'blocked' }]);
    expect(world.deleted()).not.toContain('late');
  });
});
