import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { groupOf, nameKey } from '@/lib/model/ref';
import { nameRefOf } from '@/lib/sandbox/objects';
import { call } from '../support/calls';
import { targetsIn } from '../support/generated/check';
import { generate, type Node } from '../support/generated/platform';
import { recipes, type Recipe } from '../support/generated/recipe';
import { truthOf } from '../support/generated/truth';
import { inMemory } from '../support/memory';

vi.mock('@/lib/cli/terminal', async (original) => ({ ...(await original<object>()), tell: vi.fn() }));

const numRuns = Number(process.env.PROPERTY_RUNS ?? 120);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const nameOf = ({ manifest }: Node) => nameKey(nameRefOf(manifest));

async function setUp(recipe: Recipe) {
  const platform = generate(recipe);
  const world = await inMemory(platform.objects, { kinds: platform.kinds, crossplane: recipe.switches });
  if (platform.pausedByOthers) {
    await world.patch(platform.pausedByOthers.manifest, {
      metadata: { annotations: { 'crossplane.io/paused': 'true' } },
    });
  }
  await world.clock.advance(1000);
  const { history } = world.simulation;
  const truth = truthOf(platform, recipe.includeUsers);
  const hasStarted = ({ manifest }: Node) => history.startedToGo(manifest) !== undefined;
  return {
    world,
    truth,
    targets: targetsIn(world, platform),
    targetsNow: () => targetsIn(world, platform),
    strays: () => platform.nodes.filter((node) => hasStarted(node) && !truth.reach.has(node)).map(nameOf),
    outOfOrder: () =>
      truth.order
        .filter(
          ([user, needed]) => hasStarted(needed) && !history.wasGoneBefore(user.manifest, needed.manifest),
        )
        .map((ends) => ends.map(nameOf).join(' before ')),
  };
}

/** The check says whether the platform was a case of what it tests. */
async function forPlatforms(fewestCases: number, check: (recipe: Recipe, scene) => Promise<boolean>) {
  let cases = 0;
  const property = fc.asyncProperty(recipes, async (recipe) => {
    const scene = await setUp(recipe);
    if (await check(recipe, scene).finally(() => scene.world.simulation.stop())) cases += 1;
  });
  await fc.assert(property, { numRuns, seed });
  expect(cases).toBeGreaterThanOrEqual(fewestCases);
}

it('--keep-going removes nothing that a blocked stack needs', { timeout: 3_600_000 }, () =>
  forPlatforms(numRuns / 20, async ({ includeUsers }, { world, targets, strays, outOfOrder }) => {
    const { blockers, left, run } = await call(world, await world.startProcess(), targets, {
      includeUsers,
      keepGoing: true,
    });
    if (blockers.length === 0) return false;
    expect((await run()).status).toBe('done');
    await world.clock.advance(70_000);
    expect([strays(), outOfOrder()]).toEqual([[], []]);
    expect(left.filter(({ target }) => world.simulation.history.startedToGo(target))).toEqual([]);
    return true;
  }),
);

it('a selector, or names with --include-users, is finished without its journal', { timeout: 3_600_000 }, () =>
  forPlatforms(numRuns / 10, async ({ includeUsers, interruptAtMs = 4100 }, scene) => {
    const { world, targets, targetsNow, truth, strays, outOfOrder } = scene;
    for (const target of targets) await world.patch(target, { metadata: { labels: { picked: 'yes' } } });
    const kinds = () =>
      [...new Set(targetsNow().map((target) => `${target.kind}.v1.${groupOf(target)}`))].join();
    const callOn = (process) =>
      includeUsers
        ? call(world, process, targetsNow(), { includeUsers })
        : call(world, process, kinds(), { selector: 'picked', allNamespaces: true });
    const pausedByOthers = world.pausedObjects().map(({ metadata }) => metadata.name);

    const killed = await world.startProcess();
    const first = await callOn(killed);
    if (first.plan.blockers.length > 0) return false;
    await first.start();
    await world.clock.advance(interruptAtMs);
    await world.wait(killed.teardowns.interrupt());
    await world.clock.advance(5000);

    const second = await callOn(await world.startProcess());
    expect((await second.run()).status).toBe('done');
    const isGone = ({ manifest }: Node) => world.simulation.history.gone(manifest);
    expect([...truth.reach].filter((node) => !isGone(node)).map(nameOf)).toEqual([]);
    expect([strays(), outOfOrder()]).toEqual([[], []]);
    expect(world.pausedObjects().map(({ metadata }) => metadata.name)).toEqual(pausedByOthers);
    return true;
  }),
);
