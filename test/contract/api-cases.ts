import { expect } from 'vitest';
import type { KindObserver } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { manifest, secret } from '@/lib/sandbox/platforms/builders';
import { WIDGET } from '@/lib/sandbox/platforms/catalog';
import type { Cases } from './world';

const KEEP = { 'helm.sh/resource-policy': 'keep' };

export const HOLD = 'example.org/hold';
const OTHER_UID = '11111111-1111-4111-a111-111111111111';
const CONFLICT = { status: 409, reason: 'Conflict' };

export function widget(name: string, ...finalizers: string[]): KubeObject {
  return manifest(WIDGET, { name, finalizers }, { spec: { size: 1 } });
}

export const API_CASES: Cases = {
  async 'keeps a deleted object until its last finalizer is removed'(world, prefix) {
    const held = widget(prefix, HOLD);
    await world.apply([held]);
    await world.remove(held);
    expect((await world.get(held))!.metadata).toMatchObject({
      deletionTimestamp: expect.any(String),
      generation: 2,
    });
    await expect(world.editMetadata(held, { finalizers: [HOLD, 'example.org/late'] })).rejects.toMatchObject({
      status: 422,
    });
    await world.editMetadata(held, { finalizers: [] });
    expect(await world.stateOf(held)).toBe('gone');
  },

  async 'refuses a request for another UID or an old resourceVersion'({ cluster, ...world }, prefix) {
    const created = await cluster.create(widget(prefix));
    const other = { ...refOf(created), uid: OTHER_UID };
    await expect(cluster.delete(other)).rejects.toMatchObject(CONFLICT);
    await expect(cluster.patch(other, { spec: { size: 2 } })).rejects.toMatchObject(CONFLICT);
    await expect(cluster.patch(other, { status: { seen: true } }, 'status')).rejects.toMatchObject(CONFLICT);
    await cluster.patch(refOf(created), { spec: { size: 3 } });
    const stale = { resourceVersion: created.metadata.resourceVersion, labels: { late: 'true' } };
    await expect(world.editMetadata(created, stale)).rejects.toMatchObject(CONFLICT);
    expect(await world.get(created)).toMatchObject({ spec: { size: 3 } });
  },

  async 'names what is absent or already there'({ cluster, ...world }, prefix) {
    await expect(world.remove(widget(prefix))).rejects.toMatchObject({
      status: 404,
      message: `widgets.example.org "${prefix}" not found`,
    });
    await expect(
      cluster.create(manifest(WIDGET, { name: prefix, namespace: 'nowhere' })),
    ).rejects.toMatchObject({
      status: 404,
      message: 'namespaces "nowhere" not found',
    });
    await cluster.create(widget(prefix));
    await expect(cluster.create(widget(prefix))).rejects.toMatchObject({
      status: 409,
      reason: 'AlreadyExists',
    });
  },

  async 'keeps spec and status apart, and counts only changes of spec'({ cluster }, prefix) {
    const ref = refOf(await cluster.create({ ...widget(prefix), status: { ignored: true } }));
    await cluster.patch(ref, { spec: { size: 9 }, status: { seen: true } }, 'status');
    await cluster.patch(ref, { metadata: { labels: { team: 'a' } } });
    const edited = await cluster.patch(ref, { spec: { colour: 'red' }, status: { seen: false } });
    expect([edited.spec, edited.status, edited.metadata.generation]).toEqual([
      { size: 1, colour: 'red' },
      { seen: true },
      2,
    ]);
    const untouched = await cluster.patch(ref, { spec: { colour: 'red', absent: null } });
    expect(untouched.metadata.resourceVersion).toBe(edited.metadata.resourceVersion);
  },

  async 'shows the keep mark of a Secret, but neither its data nor other annotations'(
    { cluster, ...world },
    prefix,
  ) {
    const hidden = secret({ name: prefix, annotations: { copy: 'secret-value', ...KEEP } });
    const replies = [
      await cluster.create(hidden),
      await world.get(hidden),
      ...(await cluster.list(BUILT_IN.secret, 'default')),
    ];
    const shown = replies.filter((reply) => reply?.metadata.name === prefix);
    expect(shown.map((reply) => Object.keys(reply!).sort())).toEqual(
      Array(3).fill(['apiVersion', 'kind', 'metadata']),
    );
    expect(shown.map((reply) => reply!.metadata.annotations)).toEqual([KEEP, KEEP, KEEP]);
    expect(JSON.stringify(shown)).not.toContain('secret-value');
    const other = { ...refOf(hidden), uid: OTHER_UID };
    await expect(cluster.patch(other, { metadata: { labels: { team: 'a' } } })).rejects.toMatchObject(
      CONFLICT,
    );
    await world.remove(hidden);
    expect(await world.stateOf(hidden)).toBe('gone');
  },

  async 'lists, and then reports each change in order'(world, prefix) {
    const held = widget(prefix, HOLD);
    await world.apply([held]);
    const seen: string[] = [];
    const note = (event: string) => (object: KubeObject) => {
      if (object.metadata.name === prefix)
        seen.push(`${event} ${object.metadata.deletionTimestamp ? 'terminating' : 'live'}`);
    };
    const observer: KindObserver = {
      replace: (objects) => objects.forEach(note('listed')),
      upsert: note('changed'),
      remove: note('removed'),
      fail: (error) => seen.push(error.message),
    };
    const stopping = new AbortController();
    world.cluster.follow(WIDGET, observer, { signal: stopping.signal });
    await world.until('the list', () => seen.length > 0);
    await world.editMetadata(held, { labels: { team: 'a' } });
    await world.remove(held);
    await world.editMetadata(held, { finalizers: null });
    await world.until('the removal', () => seen.at(-1)?.startsWith('removed'));
    stopping.abort();
    expect(seen).toEqual(['listed live', 'changed live', 'changed terminating', 'removed terminating']);
  },
};
