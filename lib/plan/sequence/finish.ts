import { parentOf } from '@/lib/graph/family';
import { label } from '@/lib/model/ref';
import { compareText } from '@/lib/model/wording';
import { externalOf } from '../external';
import type { Step } from '../plan';
import { isReclaimed } from '../reach';
import type { Draft } from './draft';
import type { DraftStep } from './draft-step';
import { assignWaves } from './order';

/** The steps of a draft as a plan lists them. */
export function finish(draft: Draft): Step[] {
  assignWaves(draft.steps);
  const unknownManagers = draft.reach.edgesTo('manages').filter(({ from }) => from.presence === 'unknown');
  const mayReturn = new Set(unknownManagers.map(({ to }) => draft.get(to.id)));
  const bound = new Set(draft.reach.edgesTo('binds').map(({ to }) => draft.get(to.id)));
  return inDisplayOrder(
    draft.steps.map((step) => stepFor(draft, step, bound.has(step), mayReturn.has(step))),
  );
}

function stepFor(draft: Draft, step: DraftStep, isBound: boolean, mayReturn: boolean): Step {
  const { ref, role, wave, holds } = step;
  return {
    ref,
    role,
    wave,
    method: methodFor(step, isBound),
    parent: holderOf(draft, step)?.ref.uid,
    waitsFor: step.waits.map(({ on, reason, inferred, indirect }) => ({
      uid: on.ref.uid,
      reason,
      inferred,
      indirect,
    })),
    external: externalOf(draft.graph, step.resource),
    orphans: draft.reach.orphans(step.resource) || undefined,
    pause: step.isPaused || undefined,
    disarm: step.replay === 'cleared' || undefined,
    replayHeld: step.replay === 'held' || undefined,
    holds: holds && [...holds].map((held) => held.ref.uid),
    mayReturn: mayReturn || undefined,
  };
}

function holderOf(draft: Draft, step: DraftStep): DraftStep | undefined {
  return (
    step.partOf ??
    draft.get(parentOf(draft.graph, step.resource)?.id ?? '') ??
    step.owners[0] ??
    draft.stepsTo(step, 'manages').find((manager) => manager !== step) ??
    draft.stepsTo(step, 'contains')[0]
  );
}

function methodFor({ resource, isSwept, takers }: DraftStep, isBound: boolean): Step['method'] {
  if (isSwept) return 'sweep';
  // Deleting such a volume ourselves could beat its provisioner to it, and leak the disk.
  if (isBound && isReclaimed(resource)) return 'reclaim';
  return takers.length > 0 ? 'cascade' : 'delete';
}

/** Within a wave, what a namespace sweeps is listed before the namespace, which is the last to leave. */
function inDisplayOrder(steps: readonly Step[]): Step[] {
  return steps
    .map((step) => ({ step, rank: step.wave * 2 + Number(step.role === 'namespace'), name: label(step.ref) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.name, b.name))
    .map(({ step }) => step);
}
