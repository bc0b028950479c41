import fc from 'fast-check';
import { beforeAll, expect, it, vi } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { Catalog } from '@/lib/graph/catalog';
import { Graph } from '@/lib/graph/graph';
import type { Resource } from '@/lib/model/resource';
import { namespace, secret } from '@/lib/sandbox/platforms/builders';
import { applicationSet, argoApplication } from '@/lib/sandbox/platforms/gitops';
import { buildView } from '@/lib/view/build-view';
import { MOST_NODES } from '@/lib/view/fold';
import { KeptView } from '@/lib/view/kept-view';
import { LENSES, type ViewQuery } from '@/lib/view/view';
import { atOnce } from '@/lib/model/work';
import { configMap, inOps, underGitOps } from '../../support/gitops';
import { resource, usage, xr } from '../../support/manifests';
import { arrowsOf, card, graphOf, object, times } from './support';

const DELETED_AT = '2020-01-01T00:00:00Z';

type Change = (graph: Graph, resource: Resource, other: Resource) => void;

function withMetadata(resource: Resource, changes: object): Resource {
  return { ...resource, metadata: { ...resource.metadata, ...changes } };
}

function ownedBy({ ref }: Resource) {
  return { ownerReferences: [{ ...ref, controller: true }] };
}

const CHANGES: Record<string, Change> = {
  remove: (graph, { ref }) => graph.remove(ref.uid),
  restore: (graph, resource) => graph.upsert(resource),
  fail: (graph, resource) =>
    graph.upsert({ ...resource, status: { ...resource.status, conditions: [{ type: 'Ready' }] } }),
  terminate: (graph, resource) => graph.upsert(withMetadata(resource, { deletionTimestamp: DELETED_AT })),
  orphan: (graph, resource) => graph.upsert(withMetadata(resource, { ownerReferences: [] })),
  adopt: (graph, resource, other) => graph.upsert(withMetadata(resource, ownedBy(other))),
  ownEachOther(graph, resource, other) {
    graph.upsert(withMetadata(resource, ownedBy(other)));
    graph.upsert(withMetadata(other, ownedBy(resource)));
  },
  // A role that follows from an object's shape can change, and one that follows from its kind cannot.
  changeRole: (graph, resource) =>
    graph.upsert({ ...resource, role: SHIPPED.roleOfKind(resource) ?? 'composite' }),
  loseSight: (graph, { ref }) => graph.catalog.set(graph.catalog.kindOf(ref)!, 'unread'),
};

/** As the server keeps a view of a large cluster. */
function viewBuilder(query: ViewQuery) {
  let kept: KeptView | undefined;
  return (graph: Graph) => {
    if (!kept) vi.spyOn(graph, 'size', 'get').mockReturnValue(20_000);
    if (!kept || kept.isOutdated(graph, 0)) kept = atOnce(KeptView.draw(graph, query, 0));
    return kept.toView();
  };
}

let source: Graph;

beforeAll(async () => {
  const [network, user, guarded] = [resource('network'), resource('user'), resource('guarded')];
  const managed = xr('managed', resource('applied'), resource('beside'));
  const world = await underGitOps([
    xr('base', network, xr('nested', guarded, resource('spare'))),
    xr('tenant', user, namespace('composed'), secret({ name: 'inside', namespace: 'composed' })),
    usage('needs', { of: network, by: user }),
    usage('guard', { of: guarded, reason: 'It is production.' }),
    applicationSet(inOps('set'), [
      argoApplication(inOps('app'), [managed, configMap('settings')]),
      argoApplication(inOps('other'), [xr('also-managed', resource('also-applied'))]),
    ]),
  ]);
  source = world.graph;
});

it.for([
  { size: 'small', crowd: 0, expand: [] },
  { size: 'folded', crowd: MOST_NODES + 10, expand: [] },
  { size: 'opened', crowd: MOST_NODES + 10, expand: ['group:Namespace'] },
  { size: 'Usage', crowd: 0, expand: [], lens: 'usage' as const },
  { size: 'Ownership', crowd: 0, expand: [], lens: 'ownership' as const },
])('is what a new view would be, whatever changes: $size', ({ crowd, expand, lens }) => {
  const actors = [...source.resources()].filter(({ role }) => role !== 'crd' && role !== 'config-usage');
  // Each is of a kind of its own, so that the actors are folded in with them.
  const extras = times(crowd, (n) => ({
    ...SHIPPED.toResource(object(n % 2 && expand.length ? 'Namespace' : `Kind${n}`, `extra-${n}`)),
    role: 'composite' as const,
  }));
  const anActor = fc.nat(actors.length - 1);
  const aChange = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), anActor, anActor);
  const looks = fc.array(fc.array(aChange, { minLength: 1, maxLength: 2 }), { minLength: 12 });
  const property = fc.property(looks, (batches) => {
    const graph = new Graph(SHIPPED, new Catalog());
    for (const entry of source.catalog.entries()) graph.catalog.put(entry);
    for (const one of [...actors, ...extras]) graph.upsert(one);
    const build = viewBuilder({ expand, lens });
    for (const batch of [[], ...batches]) {
      for (const [name, index, other] of batch) CHANGES[name](graph, actors[index], actors[other]);
      const [kept, fresh] = [build(graph), buildView(graph, { expand, lens }, 0)];
      expect(kept.nodes).toEqual(fresh.nodes);
      expect(new Set(kept.edges)).toEqual(new Set(fresh.edges));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true });
});

it('draws an arrow from a set to each of its Applications', () => {
  const fromSet = arrowsOf(buildView(source, {}, 0)).filter((arrow) => arrow.startsWith('ApplicationSet/'));
  expect(fromSet.sort()).toEqual([
    'ApplicationSet/set manages Application/app',
    'ApplicationSet/set manages Application/other',
  ]);
});

function stackOfTwo(query: ViewQuery = {}) {
  const top = object('Namespace', 'top');
  const graph = graphOf([top, object('Secret', 'first', top), object('Secret', 'second', top)]);
  vi.spyOn(graph, 'size', 'get').mockReturnValue(20_000);
  return { top, graph, kept: atOnce(KeptView.draw(graph, query, 0)) };
}

it.each([undefined, ...LENSES])('is not drawn again when only a state changes: %s', (lens) => {
  const { graph, kept } = stackOfTwo({ lens, focus: 'top' });
  CHANGES.fail(graph, graph.get('top')!, graph.get('top')!);
  const walks = vi.spyOn(graph, 'resources');
  expect(kept.isOutdated(graph, 0)).toBe(false);
  expect(card(kept.toView(), 'Namespace/top')?.state).toBe('not-ready');
  expect(walks).not.toHaveBeenCalled();
  expect(kept.isOutdated(graph, 60_000)).toBe(true);
});

it('has the right counts while it waits to be drawn again', () => {
  const { top, graph, kept } = stackOfTwo();
  graphOf([object('Secret', 'third', top), object('Secret', 'fourth', top)], graph);
  graph.remove('first');
  for (const uid of ['top', 'second']) CHANGES.terminate(graph, graph.get(uid)!, graph.get(uid)!);
  expect(card(kept.toView(), 'Namespace/top')).toMatchObject({ state: 'deleting', folded: 3, deleting: 1 });
});

it('is given up when more has changed than the log keeps', () => {
  const { graph, kept } = stackOfTwo();
  times(20_000, () => graph.upsert(graph.get('first')!));
  expect(kept.isOf(graph)).toBe(false);
});

it('counts what is in a namespace from when that becomes a part of a stack', () => {
  const { top, graph } = stackOfTwo();
  const early = object('ConfigMap', 'early');
  graphOf([{ ...early, metadata: { ...early.metadata, namespace: 'late' } }], graph);
  const build = viewBuilder({});
  expect(card(build(graph), 'Namespace/top')?.folded).toBe(2);
  graphOf([object('Namespace', 'late', top)], graph);
  expect(card(build(graph), 'Namespace/top')?.folded).toBe(4);
});
