import { describe, expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { fieldsOf } from '@/lib/model/resource';
import { resource } from '../../support/manifests';
import { cluster } from '../../support/runs';

const subnet = resource('subnet');

async function beforeAndAfter(patch: Record<string, unknown>) {
  const world = await cluster([subnet]);
  await world.patch(subnet, {
    metadata: { labels: { team: 'a', tier: 'b' }, finalizers: ['example.org/one', 'example.org/two'] },
  });
  await world.clock.advance(1000);
  const before = world.graph.get(world.uidOf(subnet))!;
  const copy = structuredClone(fieldsOf(before));
  await world.patch(subnet, patch);
  await world.clock.advance(1000);
  const after = world.graph.get(world.uidOf(subnet))!;
  expect(fieldsOf(before)).toEqual(copy);
  expect(after).toEqual({ ...SHIPPED.toResource(world.simulation.get(subnet)!), role: 'managed' });
  return { before, after };
}

describe('an update to an object in the graph', () => {
  it('takes no new memory for the parts that stayed the same', async () => {
    const { before, after } = await beforeAndAfter({ metadata: { labels: { team: 'c' } } });
    expect(after.metadata.labels).toEqual({ team: 'c', tier: 'b' });
    expect(after.ref).toBe(before.ref);
    expect(after.spec).toBe(before.spec);
    expect(after.metadata.finalizers).toBe(before.metadata.finalizers);
  });

  it('brings a new label whose name every object inherits', async () => {
    const { after } = await beforeAndAfter({ metadata: { labels: { toString: 'yes' } } });
    expect(after.metadata.labels).toEqual({ team: 'a', tier: 'b', toString: 'yes' });
  });

  it('drops the fields and items that it took away', async () => {
    const { after } = await beforeAndAfter({
      metadata: { labels: { tier: null }, finalizers: ['example.org/two'] },
    });
    expect(after.metadata.labels).toEqual({ team: 'a' });
    expect(after.metadata.finalizers).toContain('example.org/two');
    expect(after.metadata.finalizers).not.toContain('example.org/one');
  });
});

it('objects of one list share the parts that they have in common, and no others', async () => {
  const objects = [resource('first'), resource('second', { orphan: true })];
  const world = await cluster(objects);
  const [first, second] = objects.map((object) => world.graph.get(world.uidOf(object))!);
  expect(second.spec!.providerConfigRef).toEqual({ name: 'default' });
  expect(second.spec!.providerConfigRef).toBe(first.spec!.providerConfigRef);
  expect(second).toEqual({ ...SHIPPED.toResource(world.simulation.get(objects[1])!), role: 'managed' });
});
