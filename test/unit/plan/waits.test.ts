import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SHIPPED } from '@/lib/ecosystems';
import { DraftStep } from '@/lib/plan/sequence/draft-step';
import { addAllOrNone, addWait, assignWaves, precedes } from '@/lib/plan/sequence/order';

const STEPS = 9;
const index = fc.nat(STEPS - 1);
const batches = fc.array(fc.array(fc.tuple(index, index), { maxLength: 3 }), { maxLength: 20, size: 'max' });

function stepsOf(count: number) {
  const resource = SHIPPED.toResource({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'any' } });
  return Array.from({ length: count }, () => new DraftStep(resource));
}

/** The plain way: all that comes before a step, given pairs of a step and what it waits for. */
function allBefore(last: number, pairs: [number, number][]) {
  const found = new Set(pairs.filter(([step]) => step === last).map(([, on]) => on));
  for (const earlier of found) for (const [step, on] of pairs) if (step === earlier) found.add(on);
  return found;
}

it('refuses exactly the waits that would close a cycle, and keeps no trace of them', () => {
  fc.assert(
    fc.property(batches, (wanted) => {
      const steps = stepsOf(STEPS);
      let kept: [number, number][] = [];
      for (const batch of wanted) {
        const pairs = [...kept, ...batch.filter(([step, on]) => step !== on)];
        const hasCycle = steps.some((_, step) => allBefore(step, pairs).has(step));
        const waits = batch.map(([step, on]) => [steps[step]!, { on: steps[on]!, reason: 'uses' }] as const);
        expect(addAllOrNone(waits)).toBe(!hasCycle);
        if (!hasCycle) kept = pairs;
      }
      expect(steps.map((last) => steps.map((first) => precedes(first, last)))).toEqual(
        steps.map((_, last) => steps.map((_, first) => allBefore(last, kept).has(first))),
      );
    }),
    { seed: 1 },
  );
});

it('gives waves to a chain that is longer than the call stack is deep', () => {
  const steps = stepsOf(20_000);
  steps.slice(1).forEach((step, before) => addWait(step, { on: steps[before]!, reason: 'owner' }));
  assignWaves(steps);
  expect([steps[0]!.wave, steps.at(-1)!.wave]).toEqual([1, 20_000]);
});
