import type * as z from 'zod';
import { extend } from '@/lib/model/extend';
import { textOf } from '@/lib/model/message';
import { countExternal } from '@/lib/plan/describe';
import type { RunEvent, RunStatus } from './events';
import type {
  runSchema,
  runStepSchema,
  runSummarySchema,
  suspensionSchema,
  unpausingSchema,
} from './run-schema';

/** A run is the sum of its events. The server, the terminal and the browser all add them up here. */

export type RunStep = z.infer<typeof runStepSchema>;

/** Where a step stands. */
export type Standing = Pick<RunStep, 'state' | 'detail' | 'paused' | 'refused' | 'command'>;
export type Run = z.infer<typeof runSchema>;
export type Suspension = z.infer<typeof suspensionSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;

export type RunTimes = Pick<Run, 'startedAt' | 'endedAt' | 'stoppedMs'>;
export type Unpausing = z.infer<typeof unpausingSchema>;

/** Adds events to a run, or makes one from a list that begins with `started`. Changes neither argument. */
export function applyEvents(earlier: Run | undefined, events: readonly RunEvent[]): Run | undefined {
  let run = earlier;
  const steps = new Map(earlier?.steps.map((step) => [step.ref.uid, step]));
  for (const event of events) {
    if (event.type === 'started') {
      const { id, cluster, targets, selection, options, warnings, removes } = event.plan;
      const { actor, at: startedAt } = event;
      run = {
        id,
        cluster,
        targets,
        selection,
        select: options.select,
        warnings,
        actor,
        startedAt,
        status: 'running',
        blockers: [],
        steps: [],
      };
      for (const step of removes) steps.set(step.ref.uid, extend(step, { state: 'queued' }));
    } else if (event.type === 'added') {
      steps.set(event.step.ref.uid, extend(event.step, { state: 'queued' }));
    } else if (event.type === 'spared') {
      steps.delete(event.ref.uid);
    } else if (event.type === 'step') {
      const step = steps.get(event.uid);
      if (step) steps.set(event.uid, advance(step, event));
    } else if (event.type === 'intent' && (event.action === 'delete' || event.action === 'uninstall')) {
      const step = steps.get(event.ref.uid);
      if (step) steps.set(step.ref.uid, extend(step, { unconfirmed: true }));
    } else if (event.type === 'suspension' && run) {
      const { ref, resume } = event;
      const others = run.suspended?.filter((known) => known.ref.uid !== ref.uid) ?? [];
      run = { ...run, suspended: resume === undefined ? others : [{ ref, resume }, ...others] };
    } else if (event.type === 'warning' && run) {
      const { warning } = event;
      const others = run.warnings.filter(
        ({ code, hint }) => code !== warning.code || textOf(hint) !== textOf(warning.hint),
      );
      run = { ...run, warnings: [...others, warning] };
    } else if (event.type === 'status' && run) {
      const { status, message, blockers = [], at } = event;
      if (run.endedAt !== undefined)
        run = { ...run, stoppedMs: (run.stoppedMs ?? 0) + Date.parse(at) - Date.parse(run.endedAt) };
      run = { ...run, status, message, blockers, endedAt: status === 'running' ? undefined : at };
      for (const [uid, step] of steps)
        if (step.startedAt && !isOver(step) && status !== 'running')
          steps.set(uid, extend(step, { heldUp: true }));
      if (!isOpen(status)) for (const [uid, step] of steps) steps.set(uid, withoutWait(step));
    }
  }
  return run && { ...run, steps: [...steps.values()] };
}

function advance(step: RunStep, event: RunEvent & { type: 'step' }): RunStep {
  const { state, detail, paused, refused, command, external = step.external, at } = event;
  const next: RunStep = extend(step, {
    state,
    detail,
    paused,
    refused,
    command,
    external,
    unconfirmed: undefined,
  });
  if (state === 'deleting' || isOver(next)) next.startedAt ??= at;
  if (state === 'stuck' || state === 'failed') next.heldUp = true;
  if (isOver(next)) next.goneAt ??= at;
  return next;
}

/** A run that cannot go on waits for nothing. */
function withoutWait(step: RunStep): RunStep {
  return isAwaitingTurn(step) ? extend(step, { detail: undefined }) : step;
}

/** Its detail is Teardown's own, and says what has to happen first. */
export function isAwaitingTurn({ state, detail }: Pick<RunStep, 'state' | 'detail'>): boolean {
  return state === 'waiting' && textOf(detail)?.startsWith('Waiting ') === true;
}

/** The approved object is gone, even if another has taken its name. */
export function isOver({ state }: Pick<RunStep, 'state'>): boolean {
  return state === 'gone' || state === 'recreated';
}

/** For how long it has been executed. */
export function durationOf({ startedAt, endedAt, stoppedMs = 0 }: RunTimes, now: number): number {
  return (endedAt === undefined ? now : Date.parse(endedAt)) - Date.parse(startedAt) - stoppedMs;
}

/** Stopped with work left, and with its pauses in place. It can be resumed or cancelled. */
export function isUnfinished(status: RunStatus): boolean {
  return ['blocked', 'failed', 'timed-out', 'stalled', 'interrupted'].includes(status);
}

/** Going on, or stopped with work left. Any other run can change no more. */
export function isOpen(status: RunStatus): boolean {
  return status === 'running' || isUnfinished(status);
}

export function summarize({ steps, warnings, blockers, suspended, ...run }: Run): RunSummary {
  const stuck = steps.filter(({ state }) => state === 'stuck' || state === 'failed').length;
  const gone = steps.filter(isOver);
  return { ...run, gone: gone.length, stuck, unknown: countExternal(gone).unknown, total: steps.length };
}
