import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { diagnose } from '@/lib/diagnose/diagnose';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import { selection } from '@/lib/graph/kept-current';
import type { Resource } from '@/lib/model/resource';
import { databaseNamespace, nestedPlatform } from '@/lib/sandbox/platforms/topologies';
import { buildView } from '@/lib/view/build-view';
import { graphOf, object, settled, times } from '../view/support';

it('looks again only at what changed, and at what that owns', () => {
  const owner = object('Service', 'web');
  const graph = graphOf([
    owner,
    object('Pod', 'owned', owner),
    ...times(50, (n) => object('Pod', `pod-${n}`)),
  ]);
  const test = vi.fn(({ ref }: Resource) => ref.kind === 'Service');
  const services = selection(test);
  expect(services(graph)).toHaveLength(1);
  test.mockClear();
  graph.upsert(SHIPPED.toResource({ ...owner, status: { phase: 'Changed' } }));
  expect(services(graph).map(({ status }) => status?.phase)).toEqual(['Changed']);
  expect(test.mock.calls.map(([{ ref }]) => ref.name)).toEqual(['web', 'owned']);
});

it('misses nothing when more has changed than the log keeps', () => {
  const graph = graphOf([object('Service', 'first'), object('Pod', 'busy')]);
  const services = selection(({ ref }) => ref.kind === 'Service');
  const [first] = services(graph);
  graph.remove(first.ref.uid);
  graph.upsert(SHIPPED.toResource(object('Service', 'second')));
  const busy = SHIPPED.toResource(object('Pod', 'busy'));
  times(20_000, () => graph.upsert(busy));
  expect(services(graph).map(({ ref }) => ref.name)).toEqual(['second']);
});

it('a graph that is asked after every change answers as a new one does', async () => {
  const world = await settled([
    ...nestedPlatform({ prefix: 'old', claim: 'Background' }).objects,
    ...nestedPlatform({ prefix: 'new', shape: 'v2' }).objects,
    ...databaseNamespace({ prefix: 'db', holdsTable: true }).objects,
  ]);
  const all = [...world.graph.resources()].filter(({ role }) => role !== 'crd' && role !== 'config-usage');
  const withMetadata = (resource: Resource, changes: object) => ({
    ...resource,
    metadata: { ...resource.metadata, ...changes },
  });
  const CHANGES = [
    (graph: Graph, resource: Resource) => graph.remove(resource.ref.uid),
    (graph: Graph, resource: Resource) => graph.upsert(resource),
    (graph: Graph, resource: Resource) => graph.upsert(withMetadata(resource, { ownerReferences: [] })),
    (graph: Graph, resource: Resource) =>
      graph.upsert(withMetadata(resource, { deletionTimestamp: '2020-01-01T00:00:00Z' })),
  ];
  const copyOf = (resources: Iterable<Resource>) => {
    const graph = new Graph(SHIPPED, world.graph.catalog);
    for (const resource of resources) graph.upsert(resource);
    return graph;
  };
  const now = world.clock.now() + 86_400_000;
  const answersOf = (graph: Graph) => ({
    cards: buildView(graph, {}, now).nodes,
    arrows: new Set(buildView(graph, {}, now).edges),
    findings: diagnose(graph, { now })
      .map(({ code, id, affected }) => [code, id, ...affected.map(({ uid }) => uid).sort()].join())
      .sort(),
  });

  let found = 0;
  const steps = fc.array(fc.tuple(fc.constantFrom(...CHANGES), fc.nat(all.length - 1)), { minLength: 15 });
  const property = fc.property(steps, (changes) => {
    const graph = copyOf(all);
    for (const [change, index] of changes) {
      change(graph, all[index]);
      const answers = answersOf(graph);
      expect(answers).toEqual(answersOf(copyOf(graph.resources())));
      found += answers.findings.length;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
  expect(found).toBeGreaterThan(100);
});

it('misses nothing that changes while it catches up', () => {
  const graph = graphOf(times(300, (n) => object('Service', `service-${n}`)));
  const services = selection(({ ref }) => ref.kind === 'Service');
  graph.edgesTo('');
  let pauses = 0;
  for (const work = services.catchingUp(graph); !work.next().done; pauses += 1) {
    graph.remove(`service-${pauses}`);
    if (pauses % 100 === 0) graph.upsert(SHIPPED.toResource(object('Service', `new-${pauses}`)));
  }
  expect(pauses).toBeGreaterThan(1);
  expect(new Set(services(graph))).toEqual(new Set(graph.resources()));
});
