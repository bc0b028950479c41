import { prunedBy } from '@/lib/graph/managers';
import { isBuiltIn } from '@/lib/model/kind';
import { managerKindOf } from '@/lib/model/manager';
import { msg } from '@/lib/model/message';
import type { Draft } from './draft';
import { indirectly, type DraftStep, type DraftWait } from './draft-step';
import { addWait } from './order';
import { preferWait } from './waits';

/** Each manager in the plan, with what it would prune. */
export type Pruning = ReadonlyMap<DraftStep, DraftStep[]>;

export function pruningIn(draft: Draft): Pruning {
  const managers = draft.stepsOf(draft.reach.managers);
  return new Map(
    managers.map((manager) => [manager, draft.stepsOf(prunedBy(draft.graph, manager.resource))]),
  );
}

/** Delete hooks expect the workloads and accounts around them, so those go by the manager's own cascade. */
export function leaveToHooks(draft: Draft, pruning: Pruning): void {
  for (const [manager, pruned] of pruning) {
    for (const step of leftToHooks(draft, manager, pruned)) {
      if (!step.isSwept && addWait(step, { on: manager, reason: 'manager' })) step.goesWith(manager);
    }
  }
}

/** A manager goes last, so that its own cascade finds nothing left to take out of order. */
export function pruneFirst(draft: Draft, pruning: Pruning): void {
  for (const [manager, pruned] of pruning) {
    const late = new Set(leftToHooks(draft, manager, pruned));
    const early = pruned.filter((step) => !late.has(step)).flatMap((step) => step.stack());
    for (const step of early) {
      if (!preferWait(manager, { on: step, reason: 'pruned' })) leaveToManager(draft, manager, step);
    }
    for (const step of late) if (step.isSwept) preferWait(step, { on: manager, reason: 'manager' });
  }
}

/** What a manager prunes goes before it, and so would slip past whatever the manager itself has to wait for. */
export function holdPrunedBack(pruning: Pruning): void {
  for (const [manager, pruned] of pruning) {
    const waits = waitsFromOutside(manager);
    if (waits.length === 0) continue;
    const below = new Set(pruned);
    for (const step of below) {
      for (const nested of [...step.stack(), ...(pruning.get(step) ?? [])]) below.add(nested);
    }
    for (const wait of waits.filter(({ on }) => !below.has(on)).map(indirectly)) {
      for (const step of below) preferWait(step, wait);
    }
  }
}

function waitsFromOutside(step: DraftStep): DraftWait[] {
  const own = step.waits.filter(({ reason }) => !['pruned', 'owner', 'namespace'].includes(reason));
  return step.isSwept ? own : [...own, ...step.takers.flatMap(waitsFromOutside)];
}

function leftToHooks({ graph }: Draft, { resource }: DraftStep, pruned: readonly DraftStep[]): DraftStep[] {
  if (!managerKindOf(resource)?.hasDeleteHooks(resource)) return [];
  return pruned.filter(
    ({ ref, role }) => role === 'plain' && isBuiltIn(ref) && graph.edgesFrom(ref.uid, 'uses').length === 0,
  );
}

/** It cannot go first, as when the manager lives in it or runs under it. So the manager waits for what it would. */
function leaveToManager(draft: Draft, manager: DraftStep, step: DraftStep): void {
  for (const wait of step.waits.map(indirectly)) preferWait(manager, wait);
  const hint = manager.resource.traits.manager?.adviceOnPruning?.(step.resource);
  if (!hint) return;
  draft.warnings.push({
    code: 'order-not-kept',
    message: msg`${manager.ref} prunes ${step.ref}, without which it cannot finish.`,
    hint,
    subject: step.ref,
    cause: manager.ref,
  });
}
