import { describe, expect, it, vi } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import type { Cluster } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { claim } from '@/lib/sandbox/platforms/builders';
import { CLAIMS } from '@/lib/sandbox/platforms/catalog';
import { call } from '../../support/calls';
import { CONFIG, resource, usage, xr } from '../../support/manifests';
import { inMemory, overriding } from '../../support/memory';
import { cluster, walked } from '../../support/runs';

const slow = (name: string, options = {}) => resource(name, { deletionMs: 60_000, ...options });
const labelled = (root: KubeObject, env: string) => ({
  ...root,
  metadata: { ...root.metadata, labels: { env } },
});

/** Its XR has to be walked, and has work left long after the user and its Usage have gone. */
function withWalkedUser() {
  const [used, user, base] = [resource('used'), resource('user'), resource('base')];
  const app = xr('app', user, base, slow('tail', { needs: { subnetRef: base } }));
  return [used, app, usage('guard', { of: used, by: user })];
}

describe('the same call, on a machine without the journal', () => {
  it('finds what the roots of its selector left, and not those of another', async () => {
    const world = await cluster([
      labelled(xr('mine', slow('my-part')), 'a'),
      labelled(xr('theirs', slow('their-part')), 'b'),
    ]);
    for (const selector of ['env=a', 'env=b']) {
      await (await call(world, world, 'xapp', { selector })).run({ timeoutMs: 2000 });
    }
    const { names, run } = await call(world, await world.startProcess(), 'xapp', { selector: 'env=a' });
    expect(names).toEqual(['my-part']);
    expect((await run()).status).toBe('done');
  });

  it('finds an included user whose Usage has gone, and adopts its pause', async () => {
    const world = await cluster(withWalkedUser());
    await (await call(world, world, 'subnet/used', { includeUsers: true })).run({ timeoutMs: 20_000 });
    expect(world.deleted()).toContain('used');
    const other = await world.startProcess();
    expect((await call(world, other, 'subnet/used')).names).toEqual([]);
    expect((await (await call(world, other, 'subnet/used', { includeUsers: true })).run()).status).toBe(
      'done',
    );
    expect([world.simulation.cloud.remaining(), world.pausedObjects()]).toEqual([[], []]);
  });

  describe('by someone who may not patch', () => {
    const withoutPatch = (real: Cluster): Partial<Cluster> => ({
      patch: () => Promise.reject(new ApiError(403, 'Forbidden', 'no')),
      can: async (access) => access.verb !== 'patch' && real.can(access),
    });
    const stack = xr('mine', slow('part'));

    it.for([
      { shape: 'an XR', root: stack, kind: 'xapp' },
      { shape: 'a nested XR', root: xr('outer', stack), kind: 'xapp' },
      { shape: 'a claim', root: claim(CLAIMS.app, { name: 'claim' }, stack), kind: 'appclaim' },
    ])('waits for what $shape left', async ({ root, kind }) => {
      const world = await cluster([labelled(root, 'a'), xr('whole', slow('bystander'))], withoutPatch);
      const options = { selector: 'env=a', allNamespaces: true };
      const first = await call(world, world, kind, options);
      const onUnmarked = vi.fn();
      await first.run({ timeoutMs: 10_000, markedCommand: { ...first.markedCommand!, onUnmarked } });
      expect(onUnmarked.mock.calls).toMatchObject([[[{ name: root.metadata.name }]]]);

      const other = await world.startProcess({ through: (real) => overriding(real, withoutPatch(real)) });
      expect((await call(world, other, 'vpc', options)).names).toEqual([]);
      expect((await call(world, await world.startProcess(), kind, options)).names).toEqual([]);
      const retry = await call(world, other, kind, options);
      expect(retry.names).toEqual(['part']);
      expect((await retry.run()).status).toBe('done');
    });
  });

  it('finds a dependent whose owner went in between, in a cluster with no garbage collector', async () => {
    const world = await inMemory([CONFIG, xr('root', slow('part'))], { controllerManager: false });
    const inDefault = (kind: string, name: string, more = {}) => ({
      apiVersion: 'v1',
      kind,
      metadata: { name, namespace: 'default', ...more },
    });
    const owner = refOf(world.simulation.get(slow('part'))!);
    for (const object of [
      inDefault('Service', 'kubernetes'),
      inDefault('Secret', 'connection', { ownerReferences: [{ ...owner, controller: true }] }),
      inDefault('Secret', 'unrelated', { ownerReferences: [{ ...owner, name: 'other', uid: 'other' }] }),
    ])
      await world.wait(world.simulation.admin.create(object));
    await (await call(world, await world.startProcess(), 'xapp/root')).run({ timeoutMs: 2000 });
    await world.clock.advance(300_000);
    expect(world.simulation.get(slow('part'))).toBeUndefined();

    const retry = await call(world, await world.startProcess(), 'xapp/root');
    expect(retry.names).toEqual(['connection']);
    expect((await retry.run()).status).toBe('done');
  });

  it('leaves alone a user whose teardown was cancelled', async () => {
    const world = await cluster(withWalkedUser());
    const { id } = await (
      await call(world, world, 'subnet/used', { includeUsers: true })
    ).run({ timeoutMs: 20_000 });
    await world.wait(world.teardowns.cancel(id));
    expect(
      (await call(world, await world.startProcess(), 'subnet/used', { includeUsers: true })).names,
    ).toEqual([]);
  });
});

describe('the mark of a command', () => {
  it('that is copied onto another object gets no stack deleted', async () => {
    const [walkedRoot, gone, mine] = [walked().root, xr('gone', slow('leftover')), resource('mine')];
    const world = await cluster([walkedRoot, gone, mine]);
    const roots = [walkedRoot, gone].map((root) => refOf(world.simulation.get(root)!));
    await (await call(world, world, [walkedRoot, gone])).run({ timeoutMs: 2000 });
    const other = await world.startProcess();
    const search = () => call(world, other, 'xapp', { selector: 'env=a' });
    const { markedCommand } = await search();
    for (const root of roots) {
      const annotations = { 'kube-teardown/trail': JSON.stringify({ call: markedCommand!.call, root }) };
      await world.patch(mine, { metadata: { annotations } });
      expect((await search()).names).toEqual([]);
    }
  });

  it('is not left by a call that names its targets', async () => {
    const world = await cluster([xr('root', resource('part'))]);
    await (await call(world, world, 'xapp/root')).run();
    expect(world.sent('patch')).toEqual([]);
  });

  it('is done without where it may not be written', async () => {
    const patch = () => Promise.reject(new ApiError(403, 'Forbidden', 'no'));
    const world = await cluster([labelled(xr('root', resource('part')), 'a')], () => ({ patch }));
    expect((await (await call(world, world, 'xapp', { selector: 'env=a' })).run()).status).toBe('done');
  });

  it('does not keep a run from stopping', async () => {
    const patch = () => new Promise<never>(() => undefined);
    const world = await cluster([labelled(xr('root', resource('part')), 'a')], () => ({ patch }));
    const { run } = await call(world, world, 'xapp', { selector: 'env=a' });
    expect((await run({ timeoutMs: 5000 })).status).toBe('timed-out');
  });
});
