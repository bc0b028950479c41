import { ownersOf } from '@/lib/graph/family';
import { hasRefusedDelete, hasUnrulyReplay } from '@/lib/model/crossplane';
import { label } from '@/lib/model/ref';
import { isDeletingInForeground, isTerminating } from '@/lib/model/resource';
import type { Draft } from './draft';
import type { DraftStep } from './draft-step';
import { addAllOrNone } from './order';
import { outlasts } from './waits';

/**
 * A refused delete comes back once its Usages go: Crossplane replays it, or the garbage collector tries
 * again. So those Usages are released only when the object may go. Where that is impossible, a replay
 * is disarmed instead.
 */
export function holdBackReplays(draft: Draft): void {
  for (const used of draft.stepsOf(draft.reach.membersUnder('protects'))) {
    const usages = draft.stepsTo(used, 'protects');
    if (usages.length === 0 || isTerminating(used.resource)) continue;
    const isReleasedLast = (usage: DraftStep): boolean => releaseLast(draft, usage, used, usages);
    const replaying = usages.filter(({ resource }) => resource.spec?.replayDeletion);
    for (const trigger of replaying.flatMap(triggersOf)) (trigger.holds ??= new Set()).add(used);
    if (replaying.length > 0 && hasRefusedDelete(used.resource)) {
      used.replay = !hasUnrulyReplay(used.resource) && replaying.every(isReleasedLast) ? 'held' : 'disarmed';
    }
    if (isBeingCollected(draft, used) && !usages.some(isReleasedLast)) {
      const message = `The garbage collector is already trying to delete ${label(used.ref)}. It may get through before all that this plan puts first.`;
      draft.warnings.push({ code: 'order-not-kept', message, subject: used.ref });
    }
  }
}

/** Makes a Usage wait for all that its object waits for, apart from what a Usage already guards. */
function releaseLast(draft: Draft, usage: DraftStep, used: DraftStep, usages: readonly DraftStep[]): boolean {
  // Another Usage that is still there makes the webhook refuse the delete again.
  const isGuarded = (awaited: DraftStep): boolean =>
    usages.some((guard) => guard === awaited || outlasts(guard, awaited));
  const unguarded = used.waits.map(({ on }) => on).filter((awaited) => !isGuarded(awaited));
  if (unguarded.length === 0) return true;
  const triggers = triggersOf(usage);
  const isUnderWay = (step: DraftStep): boolean =>
    isTerminating(step.resource) || isBeingCollected(draft, step);
  if ([usage, ...triggers].some(isUnderWay)) return false;
  // Any one trigger holds a cascade back, because it takes all owners to set one off.
  return triggers.some((trigger) =>
    addAllOrNone(
      unguarded.flatMap((on) =>
        [trigger, usage].map((waiter) => [waiter, { on, reason: 'replay' }] as const),
      ),
    ),
  );
}

/** The steps that Teardown itself deletes, and that then take this one along. */
function triggersOf(step: DraftStep): DraftStep[] {
  return step.takers.length === 0 ? [step] : step.takers.flatMap(triggersOf);
}

function isBeingCollected({ graph }: Draft, { resource }: DraftStep): boolean {
  const owners = ownersOf(graph, resource);
  const isSolid = owners.some(({ id, presence }) => {
    const owner = graph.get(id);
    return owner ? !isDeletingInForeground(owner) : presence === 'unknown';
  });
  return owners.length > 0 && !isSolid;
}
