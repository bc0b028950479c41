import { expect, it } from 'vitest';
import { foldPlan } from '@/components/plan/fold-plan';

/** Chains of three steps, each of a kind of its own, so that no other fold applies. */
function stepsOf(chains: number) {
  return Array.from({ length: chains }).flatMap((_, chain) =>
    [1, 2, 3].map((wave) => ({
      ref: { apiVersion: 'v1', kind: `Kind${chain}x${wave}`, name: 'part', uid: `${chain} ${wave}` },
      wave,
      waitsFor: wave === 1 ? [] : [{ uid: `${chain} ${wave - 1}` }],
    })),
  );
}

it('draws a small plan step by step', () => {
  expect(foldPlan(stepsOf(10), [], []).nodes.size).toBe(30);
});

it('draws a large plan as its waves, in order, and opens one a page at a time', () => {
  const { nodes, edges } = foldPlan(stepsOf(100), [], []).toView();
  expect(nodes.map(({ kind, folded }) => [kind, folded])).toEqual([
    ['Wave 1', 100],
    ['Wave 2', 100],
    ['Wave 3', 100],
  ]);
  expect(edges.map(({ from, to }) => `${from} > ${to}`).sort()).toEqual([
    'wave:1 > wave:2',
    'wave:2 > wave:3',
  ]);

  const opened = foldPlan(stepsOf(100), [], ['wave:2']).toView();
  expect(opened.nodes.filter(({ type }) => type === 'resource')).toHaveLength(25);
});
