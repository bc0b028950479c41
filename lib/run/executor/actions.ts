import { endOfUsage } from '@/lib/graph/guards';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import type { Ref } from '@/lib/model/ref';
import { isTerminating, type Resource } from '@/lib/model/resource';
import { isActive, isSuspendedByUs } from '@/lib/model/suspension';
import type { Step } from '@/lib/plan/plan';
import type { Progress } from './progress';

export type Action =
  | { type: 'pause' | 'unpause' | 'disarm' | 'resume'; resource: Resource }
  | { type: 'delete'; resource: Resource; orphans?: boolean }
  /** Of the record of a release, by its tool. */
  | { type: 'uninstall'; resource: Resource }
  /** A manager need not be a step, so this says which step waits for it. */
  | { type: 'suspend'; resource: Resource; step: Step }
  /** A change that makes a controller look now. */
  | { type: 'touch'; resource: Resource; pace: Pace }
  /** The watch of its kind may lag behind that of the record, so the API server is asked. */
  | { type: 'confirm-left'; resource: Resource }
  | { type: 'confirm-absent'; resource: Resource; absent: Ref[] };

/** What is sent to the API server. */
export type Request = Exclude<Action, { type: 'uninstall' }>;

/** A touch is first sent if still wanted after `firstMs`, and then at gaps that double from `againMs` to `longestMs`. */
interface Pace {
  firstMs: number;
  againMs: number;
  longestMs: number;
}

const PACE = {
  pause: { firstMs: 2000, againMs: 4000, longestMs: 30_000 },
  // A touch during a reconcile makes the controller's own update conflict, so only one that is idle gets it at once.
  heldUsage: { firstMs: 150, againMs: 4000, longestMs: 30_000 },
  usage: { firstMs: 2000, againMs: 4000, longestMs: 30_000 },
  // Each of these costs a call to the cloud.
  managed: { firstMs: 10_000, againMs: 10_000, longestMs: 10_000 },
};

/** What should happen next, from the plan and the graph alone. So resuming a run is the same as running it. */
export function nextActions(progress: Progress): Action[] {
  const actions: Action[] = [];
  for (const step of progress.steps.values()) {
    const resource = progress.graph.get(step.ref.uid);
    const action = resource && nextAction(progress, step, resource);
    if (action) actions.push(action);
  }
  return actions;
}

/** A run lifts a pause or a suspension only from what it has deleted, whose controller then goes to work. */
export function startsDeletion({ type }: Action): boolean {
  return type === 'delete' || type === 'uninstall' || type === 'unpause' || type === 'resume';
}

export function stepUidOf(action: Action): string {
  return ('step' in action ? action.step : action.resource).ref.uid;
}

function nextAction(progress: Progress, step: Step, resource: Resource): Action | undefined {
  if (progress.needsDeleteCleared(step)) return { type: 'disarm', resource };
  const manager = progress.unsuspendedManager(step);
  if (manager) return isActive(manager) ? { type: 'suspend', resource: manager, step } : undefined;
  // From the top down: a live parent could undo a pause below it, or make a deleted child again.
  if (progress.unpausedParent(step)) return undefined;
  const pausing = progress.needsPause(step, resource) ? towardsPause(resource) : undefined;
  if (pausing) return pausing;
  const isFree = progress.openWaits(step).length === 0;
  const isUnsettled = step.pause ? !progress.isPauseSettled(step) : false;
  const absent = isUnsettled || isFree ? progress.unconfirmedAbsences(step) : [];
  if (absent.length > 0) return { type: 'confirm-absent', resource, absent };
  // A second DELETE is not harmless: it can change how the first one cascades.
  if (isTerminating(resource)) return afterDelete(progress, resource, isFree);
  if (step.method === 'tool') return isFree ? { type: 'uninstall', resource } : undefined;
  if (step.method === 'uninstall')
    return progress.graph.get(step.parent ?? '') ? undefined : { type: 'confirm-left', resource };
  const isOursToDelete = step.method === 'delete' || step.method === 'cascade';
  return isOursToDelete && isFree && !progress.missingHold(step)
    ? { type: 'delete', resource, orphans: step.orphans }
    : undefined;
}

function towardsPause(resource: Resource): Action | undefined {
  const isMarked = pauseMarkerOf(resource) !== undefined;
  const isAcknowledged = resource.traits.pauseSwitch?.isAcknowledged === true;
  if (isMarked && isAcknowledged) return undefined;
  // A condition left from an earlier pause has to clear first, or it would pass for the answer to ours.
  if (isMarked || isAcknowledged) return { type: 'touch', resource, pace: PACE.pause };
  return { type: 'pause', resource };
}

function afterDelete(progress: Progress, resource: Resource, isFree: boolean): Action | undefined {
  // DELETE first, unpause second: the other way round, it would compose again.
  if (pauseMarkerOf(resource)) return isFree ? { type: 'unpause', resource } : undefined;
  // An Object is suspended by a pause, which would keep it from finishing.
  if (resource.role === 'managed' && isSuspendedByUs(resource))
    return isFree ? { type: 'resume', resource } : undefined;
  if (resource.traits.external?.isPolled) return { type: 'touch', resource, pace: PACE.managed };
  const user = endOfUsage(progress.graph, resource, 'by');
  if (user?.presence !== 'missing') return undefined;
  // A held Usage looks for its user only every 30 s.
  return {
    type: 'touch',
    resource,
    pace: progress.wasHeldBy(user.ref, resource) ? PACE.heldUsage : PACE.usage,
  };
}
