import { expect, it } from 'vitest';
import { namespace, secret } from '@/lib/sandbox/platforms/builders';
import { databaseNamespace, nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { buildView } from '@/lib/view/build-view';
import { StackCounts } from '@/lib/view/lenses/stack-counts';
import { tallyOf } from '@/lib/view/nodes';
import { allBelow } from '@/lib/view/scope';
import { xr } from '../../support/manifests';
import { cardsOf, graphOf, object, settled } from './support';

it('counts below every object what a walk down from it finds', async () => {
  const database = databaseNamespace({ prefix: 'db', holdsTable: true });
  const world = await settled([
    ...nestedPlatform({ prefix: 'old', claim: 'Background' }).objects,
    ...nestedPlatform({ prefix: 'new', shape: 'v2' }).objects,
    ...database.objects,
    xr('tenant', namespace('composed'), secret({ name: 'inside', namespace: 'composed' })),
  ]);
  await world.tryDelete(database.schema);
  await world.clock.advance(0);
  const stackCounts = new StackCounts(world.graph);
  for (const resource of world.graph.resources()) {
    expect(stackCounts.below(resource), resource.ref.name).toEqual(tallyOf(allBelow(world.graph, resource)));
  }
  expect(stackCounts.below(world.graph.get(world.uidOf(database.namespace))!).deleting).toBe(1);
});

it('shows a managed resource on the Overview if its namespace cannot be seen', () => {
  const bucket = object('Bucket', 'logs');
  const loose = {
    ...bucket,
    apiVersion: 's3.aws.m.upbound.io/v1',
    metadata: {
      ...bucket.metadata,
      namespace: 'shop',
      finalizers: ['finalizer.managedresource.crossplane.io'],
    },
    spec: { forProvider: {} },
  };
  expect(cardsOf(buildView(graphOf([loose]), {}, 0))).toEqual(['Bucket/logs']);
  expect(cardsOf(buildView(graphOf([loose, object('Namespace', 'shop')]), {}, 0))).toEqual([
    'Namespace/shop',
  ]);
});
