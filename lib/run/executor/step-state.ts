import { extend } from '@/lib/model/extend';
import { FINALIZER } from '@/lib/model/marks';
import { msg, quoted, textOf } from '@/lib/model/message';
import { pauseMarkerOf } from '@/lib/model/pause-marker';
import type { Ref } from '@/lib/model/ref';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { isActive, pendingWorkOf } from '@/lib/model/suspension';
import { listOf } from '@/lib/model/wording';
import { gathered, type Work } from '@/lib/model/work';
import { mostTellingFirst } from '@/lib/plan/describe';
import { nameOfRelease } from '@/lib/plan/tool-steps';
import type { RunEntry } from '../events';
import { isOver, type Run, type RunStep, type Standing } from '../run';
import { mayHaveLanded, type Attempt, type Attempts } from './attempts';
import type { Fates } from './fates';
import type { Progress } from './progress';
import type { Sender } from './sender';

/** The namespace controller waits 5 s, sweeps, and only then sets its first conditions. */
const NAMESPACE_SILENCE_MS = 20_000;
const UNANSWERED_TOUCHES = 2;
const UNDONE_SUSPENSIONS = 4;

/** What the journal lacks about where the steps stand now. */
export function stepChanges(
  progress: Progress,
  { steps }: Run,
  { attempts, uninstalls }: Pick<Sender, 'attempts' | 'uninstalls'>,
  fates: Fates,
  now: number,
): Work<RunEntry[]> {
  return gathered(steps, (step): RunEntry[] => {
    const { uid } = step.ref;
    const { state, detail, paused, refused, command } =
      uninstalls.standingOf(step) ?? standingOf(progress, step, attempts, now);
    const resource = progress.graph.get(uid);
    const hasJustGone = isOver({ state }) && !isOver(step);
    const external = hasJustGone
      ? fates.final(step)
      : resource && fates.newlyKept(progress.graph, step, resource);
    const isSame = state === step.state && textOf(detail) === textOf(step.detail) && paused === step.paused;
    return isSame && !external
      ? []
      : [{ type: 'step', uid, state, detail, paused, refused, command, external }];
  });
}

/** Where one step stands, in words for a person. */
function standingOf(progress: Progress, step: RunStep, attempts: Attempts, now: number): Standing {
  const attempt = attempts.of(step.ref.uid);
  const resource = progress.graph.get(step.ref.uid);
  if (!resource && !progress.graph.isGone(step.ref)) {
    return isOver(step)
      ? step
      : { state: 'waiting', detail: 'Its kind cannot be listed.', paused: step.paused };
  }
  if (!resource) {
    const namesake = progress.graph.find(step.ref);
    const isBack = namesake !== undefined && !progress.steps.has(namesake.ref.uid);
    return isBack
      ? { state: 'recreated', detail: 'Another object has taken its name, and is left alone.' }
      : { state: 'gone' };
  }
  // Someone else's delete may get through where ours was refused.
  const isOvertaken = attempt?.type === 'delete' && isTerminating(resource);
  const standing =
    untilSuspended(progress, step, attempts) ??
    (isOvertaken ? undefined : afterRefusal(step, step.ref, attempt)) ??
    (isTerminating(resource)
      ? whileDeleting(progress, step, resource, now)
      : beforeDelete(progress, step, resource, attempt));
  // A pause that was just sent is not in the graph yet, and must be listed if the run stops now.
  const mayBePaused = mayHaveLanded(attempt, 'pause');
  return extend(standing, { paused: pauseMarkerOf(resource) !== undefined || mayBePaused || undefined });
}

function afterRefusal(step: RunStep, object: Ref, attempt: Attempt | undefined): Standing | undefined {
  const outcome = attempt?.outcome;
  // A touch only saves time, so the run does not depend on it.
  if (!outcome || !('message' in outcome) || attempt.type === 'touch') return undefined;
  const detail = quoted(object, outcome.message);
  if (outcome.result === 'denied') return { state: 'waiting', detail, refused: true };
  if (outcome.result === 'transient') return { state: 'stuck', detail };
  // The collector has rights that we lack, but admission would refuse it as well.
  const lacksRight = outcome.status === 403 && / cannot delete resource /.test(outcome.message);
  const isLeftToCollector = step.method === 'cascade' && lacksRight;
  return isLeftToCollector
    ? { state: 'waiting', detail: msg`Left to the garbage collector: ${detail}`, refused: true }
    : { state: 'failed', detail };
}

function untilSuspended(progress: Progress, step: RunStep, attempts: Attempts): Standing | undefined {
  const manager = progress.unsuspendedManager(step);
  if (!manager) return undefined;
  const attempt = attempts.of(manager.ref.uid);

  const refusal = afterRefusal(step, manager.ref, attempt);
  if (refusal)
    return { ...refusal, detail: msg`${manager.ref} could not be suspended: ${refusal.detail ?? ''}` };
  if (attempt?.outcome?.result === 'accepted' && attempt.tries >= UNDONE_SUSPENSIONS && isActive(manager))
    return { state: 'stuck', detail: msg`Something keeps undoing the suspension of ${manager.ref}.` };
  const pending = pendingWorkOf(manager);
  return {
    state: 'waiting',
    detail: msg`Waiting for ${manager.ref} to be suspended${pending ? `. ${pending}` : ''}`,
  };
}

function beforeDelete(
  progress: Progress,
  step: RunStep,
  resource: Resource,
  attempt: Attempt | undefined,
): Standing {
  if (
    attempt?.type === 'touch' &&
    attempt.tries >= UNANSWERED_TOUCHES &&
    progress.missingHold(step) === step
  ) {
    return { state: 'stuck', detail: resource.traits.pauseSwitch?.whySilent };
  }
  const awaited = progress.graph.get(mostTellingFirst(progress.openWaits(step))[0]?.uid ?? '');
  const tool = awaited && progress.steps.get(awaited.ref.uid)?.tool;
  if (tool)
    return {
      state: 'waiting',
      detail: msg`Waiting for ${tool.name} to uninstall ${nameOfRelease(awaited.ref, tool.release)}`,
    };
  if (awaited) return { state: 'waiting', detail: msg`Waiting for ${awaited.ref}` };
  const hold = progress.missingHold(step);
  if (hold)
    return {
      state: 'waiting',
      detail: msg`Waiting for ${hold.ref} to ${hold.pause ? 'be paused' : 'have its refused delete cleared'}`,
    };
  return step.method === 'reclaim'
    ? { state: 'deleting', detail: 'Waiting for its provisioner to destroy it' }
    : { state: 'queued' };
}

function whileDeleting(progress: Progress, step: RunStep, resource: Resource, now: number): Standing {
  const trouble =
    resource.role === 'namespace' ? namespaceTrouble(progress, step, resource, now) : deletionError(resource);
  if (trouble) return { state: 'stuck', detail: quoted(resource.ref, trouble) };
  if (now < (resource.traits.external?.deletableAt ?? 0)) {
    return {
      state: 'deleting',
      detail: 'It is new, and a provider cannot finish deleting a resource until 30 s after it created it',
    };
  }
  const finalizers = finalizersOf(resource);
  if (resource.role === 'namespace' && finalizers.includes(FINALIZER.namespace))
    return { state: 'deleting', detail: 'Being emptied by the namespace controller' };
  return { state: 'deleting', detail: finalizers.length > 0 ? `Held by ${listOf(finalizers)}` : undefined };
}

/** An XR only drops its finalizer, so any error that it shows is from before its deletion. */
function deletionError(resource: Resource): string | undefined {
  return resource.role === 'composite' ? undefined : resource.traits.error;
}

function namespaceTrouble(
  { graph }: Progress,
  step: RunStep,
  namespace: Resource,
  now: number,
): string | undefined {
  const conditions = namespace.status?.conditions ?? [];
  const failure = conditions.find(({ type, status }) => type.endsWith('Failure') && status === 'True');
  if (failure) return failure.message;
  const silentMs = now - Date.parse(step.startedAt ?? '');
  const isBeingSwept = graph.edgesFrom(namespace.ref.uid, 'contains').some(({ to }) => {
    const member = graph.get(to.id);
    return member && isTerminating(member);
  });
  if (conditions.length > 0 || isBeingSwept || !(silentMs > NAMESPACE_SILENCE_MS)) return undefined;
  return 'Nothing finalizes this namespace: no namespace controller has reported on it. Check that kube-controller-manager is running.';
}
