import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { usedRecipes } from '../support/generated/recipe';
import { checkUsedRecipe } from '../support/generated/used-cluster';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 300);
const seed = Number(process.env.PROPERTY_SEED ?? 1);

it(
  'adds no harm to a cluster in which earlier deletes are half done or refused',
  { timeout: 3_600_000 },
  async () => {
    const endings = { blocked: 0, blockedByRehearsal: 0, done: 0, stuck: 0, idle: 0 };
    await fc.assert(
      fc.asyncProperty(usedRecipes, async (recipe) => {
        endings[await checkUsedRecipe(recipe)] += 1;
      }),
      { numRuns, seed },
    );
    // A generator whose plans were all blocked would prove nothing.
    expect(endings.done).toBeGreaterThan(numRuns / 4);
    expect(endings.blocked).toBeGreaterThan(numRuns / 20);
    // The planner has to see nearly all harm by itself, since a large plan is not rehearsed.
    expect(endings.blockedByRehearsal).toBeLessThan(numRuns / 50);
  },
);

it('waits for the parts of a claim that was deleted with the policy Orphan a moment before', async () => {
  const recipe = JSON.parse(readFileSync('test/fixtures/generated/claim-deleted-as-orphan.json', 'utf8'));
  expect(await checkUsedRecipe(recipe)).toBe('done');
});
