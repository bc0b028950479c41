import { describe, expect, it } from 'vitest';
import { nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { atOnce } from '@/lib/model/work';
import { buildView } from '@/lib/view/build-view';
import { detailsOf } from '@/lib/view/details';
import { islandsOf, toTree, type TreeRow } from '@/lib/view/paths';
import { planScene } from '@/lib/view/plan-scene';
import { search as searching } from '@/lib/view/search';
import { arrowsOf, cardsOf, graphOf, object, settled, times } from './support';

const shop = nestedPlatform({ prefix: 'shop' });

const search = (...asked: Parameters<typeof searching>) => atOnce(searching(...asked));

describe('search', () => {
  it('needs every word, in any case, and puts an exact name first', () => {
    const graph = graphOf([
      object('Pod', 'a-web'),
      object('Pod', 'web'),
      object('Service', 'web-front'),
      object('Event', 'pod-web'),
    ]);
    expect(search(graph, 'POD web').matches.map(({ name }) => name)).toEqual(['web', 'a-web']);
    expect(search(graph, 'service/web').total).toBe(1);
  });

  it('returns a few, and counts them all', () => {
    const { matches, total } = search(graphOf(times(1000, (index) => object('Pod', `web-${index}`))), 'web');
    expect({ returned: matches.length, total }).toEqual({ returned: 30, total: 1000 });
  });
});

describe('details', () => {
  it('have the cloud resource, the finalizers, and each relation once', async () => {
    const { graph, uidOf } = await settled(shop.objects);
    const { external, finalizers, related } = atOnce(detailsOf(graph, graph.get(uidOf(shop.vpc))!));
    expect(external?.fate).toBe('destroyed');
    expect(finalizers).toEqual(['finalizer.managedresource.crossplane.io']);
    const incoming = related.filter(({ direction }) => direction === 'in');
    expect(
      Object.fromEntries(incoming.map(({ relation, nodes }) => [relation, nodes.map(({ name }) => name)])),
    ).toEqual({
      composes: ['shop-network'],
      'refers-to': ['shop-subnet-a', 'shop-subnet-b'],
    });
  });

  it('list only the first of many related objects', () => {
    const owner = object('Service', 'web');
    const graph = graphOf([owner, ...times(500, (index) => object('Pod', `web-${index}`, owner))]);
    const [owned] = atOnce(detailsOf(graph, graph.get('web')!)).related;
    expect({ listed: owned?.nodes.length, total: owned?.total }).toEqual({ listed: 12, total: 500 });
  });
});

describe('paths', () => {
  const top = object('Service', 'top');
  const left = object('Pod', 'left', top);
  const circle = [object('Pod', 'x', object('Pod', 'y')), object('Pod', 'y', object('Pod', 'x'))];
  const graph = graphOf([top, left, object('Pod', 'right', top), object('Secret', 'leaf', left), ...circle]);
  const view = buildView(graph, { lens: 'ownership' }, 0);

  it('make islands, the largest first', () => {
    expect(islandsOf(view).map(({ nodes, edges }) => [nodes.length, edges.length])).toEqual([
      [4, 3],
      [2, 2],
    ]);
  });

  it('make a tree with every node and edge, a cycle included', () => {
    const print = ({ node, children }: TreeRow): string =>
      children.length > 0 ? `${node.name}(${children.map(print).join(' ')})` : node.name;
    expect(toTree(view).map(print)).toEqual(['top(left(leaf) right)', 'x(y(x))']);
  });
});

it('a plan is drawn from first to last, without the arrows that others imply', async () => {
  const world = await settled(shop.objects);
  const { removes } = await (await world.startProcess()).plan([shop.root]);
  const bystander = { apiVersion: 'v1', kind: 'Pod', name: 'bystander', uid: 'bystander' };
  const view = planScene(removes, [bystander]).toView();
  expect(arrowsOf(view).filter((arrow) => arrow.endsWith('VPC/shop-vpc'))).toEqual([
    'Subnet/shop-subnet-a goes-before VPC/shop-vpc',
    'Subnet/shop-subnet-b goes-before VPC/shop-vpc',
  ]);
  expect(cardsOf(view)).toContain('Pod/bystander');
  expect(view.nodes.map(({ kind }) => kind)).not.toContain('ProviderConfigUsage');
});
