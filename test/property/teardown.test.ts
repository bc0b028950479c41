import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkRecipe } from '../support/generated/check';
import { recipes } from '../support/generated/recipe';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 600);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

it(
  'blocks a generated platform for a true reason, or tears down exactly what was approved',
  { timeout: 3_600_000 },
  async () => {
    const endings = { blocked: 0, done: 0 };
    await fc.assert(
      fc.asyncProperty(recipes, async (recipe) => {
        endings[await checkRecipe(recipe)] += 1;
      }),
      { numRuns, seed },
    );
    // A generator that made only one sort would prove half as much.
    expect(endings.done).toBeGreaterThan(numRuns / 3);
    expect(endings.blocked).toBeGreaterThan(numRuns / 10);
  },
);
