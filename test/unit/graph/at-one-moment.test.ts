import { expect, it } from 'vitest';
import { diagnose, diagnosing } from '@/lib/diagnose/diagnose';
import { SHIPPED } from '@/lib/ecosystems';
import { atOneMoment } from '@/lib/graph/at-one-moment';
import { by } from '@/lib/graph/index-keys';
import { graphOf, object, times } from '../view/support';

const now = Date.parse('2026-01-02T00:00:00Z');

function deleted(one, ...finalizers) {
  return { ...one, metadata: { ...one.metadata, deletionTimestamp: '2026-01-01T00:00:00Z', finalizers } };
}

/** An owner that waits for more dependents than a bucket of the graph's maps keeps in an array. */
function stuckFamily() {
  const owner = object('Service', 'web');
  const parts = times(40, (n) => deleted(object('ConfigMap', `part-${n}`, owner), 'example.com/cleanup'));
  for (const { metadata } of parts) metadata.ownerReferences[0].blockOwnerDeletion = true;
  return { parts, graph: graphOf([deleted(owner, 'foregroundDeletion'), ...parts]) };
}

it('keeps a copy as the graph was, whatever then comes or goes', () => {
  const { graph, parts } = stuckFamily();
  const lookAt = (one) => [
    one.size,
    one.all(by.type('ConfigMap')),
    one.edgesFrom('web'),
    one.edgesTo('part-0'),
    one.catalog.entries(),
  ];
  const before = lookAt(graph);
  const { copy } = graph.copyForReading();

  graph.remove('part-0');
  graph.upsert(SHIPPED.toResource(object('ConfigMap', 'newcomer', parts[1])));
  graph.catalog.set(
    { apiVersion: 'v1', kind: 'Other', plural: 'others', namespaced: true, verbs: [] },
    'read',
  );

  expect(lookAt(graph)).not.toEqual(before);
  expect(lookAt(copy)).toEqual(before);
});

it('keeps copies of several moments apart', () => {
  const { graph } = stuckFamily();
  const countIn = ({ copy }) => [copy.all(by.type('ConfigMap')).length, copy.edgesFrom('web').length];
  const first = graph.copyForReading();
  graph.remove('part-0');
  const second = graph.copyForReading();
  first.release();
  graph.remove('part-1');

  expect([first, second, { copy: graph }].map(countIn)).toEqual([
    [40, 40],
    [39, 39],
    [38, 38],
  ]);
});

it('gives the diagnosis of one moment, though an object changes in every pause', () => {
  const { graph, parts } = stuckFamily();
  const expected = diagnose(graph, { now });
  const work = atOneMoment(graph, (one) => diagnosing(one, { now }));

  let step = work.next();
  for (; !step.done; step = work.next()) for (const part of parts) graph.upsert(SHIPPED.toResource(part));

  expect(expected[0].affected).toHaveLength(41);
  expect(step.value).toEqual(expected);
});
