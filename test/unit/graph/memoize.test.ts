import { expect, it, vi } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { memoize } from '@/lib/graph/memoize';
import { BUILT_IN } from '@/lib/sandbox/kinds';
import { graphOf, object } from '../view/support';

it('asks again after any change to the graph, and not before', () => {
  const graph = graphOf([object('Pod', 'a')]);
  const question = vi.fn(() => ({}));
  const ask = memoize(question);
  const changes = [
    () => graph.upsert(SHIPPED.toResource(object('Pod', 'a', undefined, { status: { phase: 'Failed' } }))),
    () => graph.catalog.set(BUILT_IN.pod, 'read'),
    () => graph.remove('a'),
  ];
  for (const change of changes) {
    const before = ask(graph, 'a');
    expect(ask(graph, 'a')).toBe(before);
    change();
    expect(ask(graph, 'a')).not.toBe(before);
  }
  expect(ask(graphOf([]), 'a')).not.toBe(ask(graph, 'a'));
});
