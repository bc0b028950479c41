import { expect } from 'vitest';
import { nameKey } from '@/lib/model/ref';
import { cloudIdOf } from '@/lib/sandbox/cloud';
import { nameRefOf } from '@/lib/sandbox/objects';
import { inMemory, type World } from '../memory';
import { generate, type GeneratedPlatform, type Node } from './platform';
import type { Recipe } from './recipe';
import { truthOf } from './truth';

export const nameOf = ({ manifest }: Node) => nameKey(nameRefOf(manifest));
const LONGEST_RUN_MS = 1_800_000;

/** Either the plan is blocked for a true reason, or its run removes exactly what it should, in order. */
export async function checkRecipe(recipe: Recipe): Promise<'blocked' | 'done'> {
  const platform = generate(recipe);
  const world = await inMemory(platform.objects, {
    kinds: platform.kinds,
    controllerManager: recipe.hasCollector,
    crossplane: recipe.switches,
  });
  try {
    await liveAWhile(world, platform);
    return await checkTeardown(world, platform, recipe);
  } finally {
    world.simulation.stop();
  }
}

export async function liveAWhile(world: World, { nodes, pausedByOthers }: GeneratedPlatform) {
  for (const { usage } of nodes) {
    if (usage?.refused) expect(await world.tryDelete(usage.of.manifest, usage.refused)).toBe(false);
  }
  if (pausedByOthers)
    await world.patch(pausedByOthers.manifest, {
      metadata: { annotations: { 'crossplane.io/paused': 'true' } },
    });
  await world.clock.advance(1000);
}

/** A target of a kind that the cluster does not serve is an error, so one whose CRD has gone is not named again. */
export function targetsIn({ simulation }: World, { targets }: GeneratedPlatform) {
  return targets
    .filter(({ finalizedWith = [] }) =>
      finalizedWith.every(({ type, manifest }) => type !== 'crd' || simulation.get(manifest)),
    )
    .map(({ manifest }) => manifest);
}

async function checkTeardown(
  world: World,
  platform: GeneratedPlatform,
  { includeUsers, interruptAtMs, losesJournal, hasCollector }: Recipe,
) {
  const { simulation, clock } = world;
  const truth = truthOf(platform, includeUsers);
  let process = await world.startProcess();
  const planNow = () => process.plan(targetsIn(world, platform), { includeUsers });
  const plan = await planNow();
  expect(simulation.requests('teardown')).toEqual([]);

  const trueReasons = Object.entries(truth.reasons).flatMap(([code, isTrue]) => (isTrue ? [code] : []));
  for (const { code, message } of plan.blockers) expect(trueReasons, message).toContain(code);
  if (plan.blockers.length > 0) return 'blocked';
  expect(trueReasons).toEqual([]);
  expect(plan.verdict?.status, `rehearsed: ${plan.warnings.map(({ message }) => message).join(' ')}`).toBe(
    'clean',
  );
  const approved = plan.removes.filter(({ role }) => role !== 'config-usage').map(({ ref }) => nameKey(ref));
  expect(approved.sort()).toEqual([...truth.reach].map(nameOf).sort());

  const before = simulation.objects();
  let id = await process.start(plan.id, LONGEST_RUN_MS);
  if (interruptAtMs !== undefined) {
    await clock.advance(interruptAtMs);
    const [stopped] = await world.wait(process.teardowns.interrupt());
    await clock.advance(5000);
    // The cluster alone does not show a user that was included and is half gone, or the Secret of a resource
    // that is gone if nothing collects it.
    if (losesJournal && hasCollector && !includeUsers) {
      process = await world.startProcess();
      id = await process.start((await planNow()).id, LONGEST_RUN_MS);
    } else {
      process = await world.startProcess({ store: process.store });
      if (stopped?.status === 'interrupted')
        await world.wait(process.teardowns.resume(id, { timeoutMs: LONGEST_RUN_MS }));
    }
  }
  const run = await process.ended(id);
  const unfinished = run.steps
    .filter(({ state }) => state !== 'gone')
    .map(({ ref, state, detail }) => `${ref.name} ${state}: ${detail}`);
  expect({ status: run.status, blockers: run.blockers, unfinished }).toEqual({
    status: 'done',
    blockers: [],
    unfinished: [],
  });

  // Long enough for a replay or a parent to show.
  await clock.advance(70_000);
  const removed = new Set(plan.removes.map(({ ref }) => ref.uid));
  const survivors = simulation.objects().map(({ metadata }) => [metadata.uid, metadata.deletionTimestamp]);
  expect(survivors.sort()).toEqual(
    before
      .filter(({ metadata }) => !removed.has(metadata.uid!))
      .map(({ metadata }) => [metadata.uid, undefined])
      .sort(),
  );
  expect(
    platform.nodes.filter(({ manifest }) => simulation.history.wasRecreated(manifest)).map(nameOf),
  ).toEqual([]);
  const outOfOrder = truth.order.filter(
    ([user, needed]) => !simulation.history.wasGoneBefore(user.manifest, needed.manifest),
  );
  expect(outOfOrder.map((ends) => ends.map(nameOf).join(' before '))).toEqual([]);
  const inCloud = platform.nodes.filter(
    (node) => node.type === 'managed' && (node.isKept || !truth.reach.has(node)),
  );
  expect(simulation.cloud.remaining().sort()).toEqual(
    inCloud.map(({ manifest }) => cloudIdOf(manifest)).sort(),
  );
  expect(world.pausedObjects().map(({ metadata }) => metadata.name)).toEqual(
    platform.pausedByOthers ? [platform.pausedByOthers.manifest.metadata.name] : [],
  );

  const again = await planNow();
  expect([again.removes, again.blockers]).toEqual([[], []]);
  return 'done';
}
