import { isBuiltIn } from '@/lib/model/kind';
import { msg } from '@/lib/model/message';
import { hasCleanupToDo, isOperated } from '../cleanup';
import type { Wait } from '../plan';
import type { Draft } from './draft';
import type { DraftStep } from './draft-step';
import type { Pruning } from './managers';
import { preferWait } from './waits';

/** Each of one group waits for each of another, and more waits than this would swamp the plan. */
const MOST_WAITS = 50_000;

/** The order that people gave their tool shows needs that the cluster does not. It yields to those that it does. */
export function followManagersOrder(draft: Draft, pruning: Pruning): void {
  for (const [manager, pruned] of pruning) {
    const order = (earlier: DraftStep[], later: DraftStep[], reason: Wait['reason']): void => {
      const waits = earlier.flatMap((step) => step.stack()).map((on) => ({ on, reason }));
      if (waits.length * later.length > MOST_WAITS) warnOfSize(draft, manager);
      else for (const step of later) for (const wait of waits) preferWait(step, wait);
    };
    const waves = bySyncWave(manager, pruned);
    waves.slice(1).forEach((wave, index) => order(waves[index] ?? [], wave, 'sync-wave'));
    order([manager], dependenciesOf(draft, manager), 'refers-to');
    // An operator is often shipped with its custom resources.
    const operated = pruned.filter(({ resource }) => isOperated(resource));
    const builtIn = pruned.filter(({ ref }) => isBuiltIn(ref));
    order(operated, builtIn, 'operated');
  }
}

function dependenciesOf(draft: Draft, { resource }: DraftStep): DraftStep[] {
  const named = resource.traits.manager?.dependencies?.(resource) ?? [];
  return draft.stepsOf(named.flatMap((dependency) => draft.graph.find(dependency) ?? []));
}

function warnOfSize(draft: Draft, { ref }: DraftStep): void {
  draft.warnings.push({
    code: 'order-not-kept',
    message: msg`${ref} manages too many objects for its own order to be followed. Only the needs that the cluster shows are kept.`,
    hint: 'Tear down what has to go first by itself.',
    subject: ref,
  });
}

/** What has to go before something with cleanup to do, and so cannot be left to its namespace's sweep. */
export function inLaterWaves(pruning: Pruning): DraftStep[] {
  return [...pruning].flatMap(([manager, pruned]) => {
    const waves = bySyncWave(manager, pruned);
    const last = waves.findLastIndex((wave) => wave.some(({ resource }) => hasCleanupToDo(resource)));
    return waves.slice(0, Math.max(0, last)).flat();
  });
}

/** The highest wave comes first. */
function bySyncWave(manager: DraftStep, pruned: readonly DraftStep[]): DraftStep[][] {
  const kind = manager.resource.traits.manager;
  if (!kind?.waveOf) return [];
  const waveOf = ({ resource }: DraftStep): number => kind.waveOf?.(resource) ?? 0;
  const waves = [...new Set(pruned.map(waveOf))].sort((a, b) => b - a);
  return waves.map((wave) => pruned.filter((step) => waveOf(step) === wave));
}
