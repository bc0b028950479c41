import type { Cause, Verdict } from '@/lib/diagnose/cause';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { isOverdue } from '@/lib/diagnose/evidence/stalling';
import { PATIENCE } from '@/lib/diagnose/evidence/timing';
import type { Remedy } from '@/lib/diagnose/finding';
import { kubectl, target } from '@/lib/diagnose/remedies/commands';
import { instructions, tearDown } from '@/lib/diagnose/remedies/remedy';
import { removeUsage } from '@/lib/diagnose/remedies/remove-usage';
import type { End } from '@/lib/graph/edge';
import { ancestorsOf, rootOf } from '@/lib/graph/family';
import { endOfUsage } from '@/lib/graph/guards';
import { ANNOTATION as TEARDOWN } from '@/lib/model/marks';
import { msg } from '@/lib/model/message';
import { holds, isPaused, isProtection, isTerminating, type Resource } from '@/lib/model/resource';
import { FINALIZER } from '../marks';
import { awaitedThrough } from './awaited-through';

/** The webhook asks only whether a Usage exists, not whether it still makes sense. */
export const staleUsage: Cause = (usage, diagnosis) => {
  if (usage.role !== 'usage' || isProtection(usage)) return [];
  if (isTerminating(usage) && !holds(usage, FINALIZER.usage)) return [];
  const by = endOfUsage(diagnosis.graph, usage, 'by');
  const user = diagnosis.graph.get(by?.id ?? '');
  if (user)
    return isTerminating(usage) && !diagnosis.deletions.isGoing(user)
      ? [heldForLiveUser(usage, user, diagnosis)]
      : [];
  return isSettled(usage, diagnosis) ? withoutUser(usage, by, diagnosis) : [];
};

function heldForLiveUser(usage: Resource, user: Resource, { graph }: Diagnosis): Verdict {
  const wording = {
    title: 'Tear down the user',
    consequence: 'Crossplane then releases the Usage. Nothing is deleted until you have reviewed the plan.',
  };
  return {
    code: 'stale-usage',
    certainty: 'certain',
    cause: usage.ref,
    summary: msg`${usage.ref} is being deleted, but Crossplane holds it for ${user.ref}, which is not.`,
    proof: [
      { ref: usage.ref, note: 'is being deleted, and is held until its user is gone' },
      { ref: user.ref, note: 'is not being deleted' },
    ],
    remedies: () => [
      tearDown(wording, [rootOf(graph, user).ref]),
      ...removeUsage(graph, usage, 'Remove the Usage'),
    ],
  };
}

function withoutUser(usage: Resource, by: End | undefined, diagnosis: Diagnosis): Verdict[] {
  const used = awaitedThrough(usage, diagnosis);
  const certainty = by ? diagnosis.absence.of(by) : used && 'certain';
  if (!certainty) return [];
  const note = by
    ? msg`is for ${by.ref}, which is gone`
    : 'has a selector for its user that has matched nothing';
  return [
    {
      code: 'stale-usage',
      // Crossplane may be just about to release it.
      certainty: isTerminating(usage) ? 'likely' : certainty,
      cause: usage.ref,
      summary: msg`${usage.ref} ${note}, yet it still blocks the deletion of ${used ? used.ref : 'what it names'}.`,
      proof: [{ ref: usage.ref, note }],
      remedies: () => [
        ...(isTerminating(usage) ? [nudge(usage)] : []),
        ...removeUsage(diagnosis.graph, usage, 'Remove the stale Usage'),
      ],
    },
  ];
}

/** Whether a Usage has been without its user for longer than it is in the normal course of things. */
function isSettled(usage: Resource, diagnosis: Diagnosis): boolean {
  const { graph, timing } = diagnosis;
  const { creationTimestamp } = usage.metadata;
  if (isTerminating(usage)) return isOverdue(usage, diagnosis);
  if (awaitedThrough(usage, diagnosis)) return true;
  // A manifest's user may be yet to come, and a teardown that paused the parent removes the Usage itself.
  if (!creationTimestamp || ancestorsOf(graph, usage).some(isPaused)) return false;
  return timing.hasStalled(creationTimestamp, PATIENCE.selector);
}

function nudge(usage: Resource): Remedy {
  const wording = {
    id: 'nudge',
    title: 'Make Crossplane reconcile it again',
    consequence:
      'Any change to the Usage makes Crossplane reconcile it at once. If the Usage is still there afterwards, check that Crossplane is running.',
  };
  return instructions(wording, [
    kubectl('annotate', ...target(usage.ref), `${TEARDOWN.touchedAt}=now`, '--overwrite'),
  ]);
}
