import { typeKey } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import { gathered, those, type Work } from '@/lib/model/work';
import type { Blocker, Plan, PlanOptions, Step, Warning } from '@/lib/plan/plan';
import { redactLeaks } from './redact-leaks';
import { redactNotes } from './redact-notes';
import { HIDDEN, refsIn, type Redactor } from './redactor';

/** A step of one of these kinds shows the disk or snapshot of the object that it is bound to. */
const BOUND_TO = new Map([
  ['PersistentVolumeClaim', { apiVersion: 'v1', kind: 'PersistentVolume' }],
  [
    'VolumeSnapshot.snapshot.storage.k8s.io',
    { apiVersion: 'snapshot.storage.k8s.io/v1', kind: 'VolumeSnapshotContent' },
  ],
]);

/** The plan was made on the whole graph. What is hidden loses its name here, and blocks all the same. */
export function* redactPlan(plan: Plan, redact: Redactor): Work<Plan> {
  if (!redact.visibility.isPartial) return plan;
  const { removes, blockers, warnings, verdict, options, leakReport, ...rest } = plan;
  const hiddenSteps = yield* hiddenStepsBlocker(removes, redact);
  // The lack of a right to delete what is hidden says nothing that `unseen` does not.
  const relevant = blockers.filter(
    ({ code, subject }) => code !== 'forbidden' || !subject || !redact.hides(subject),
  );
  return {
    ...redact.value(rest),
    removes: yield* redactSteps(removes, redact),
    blockers: [...redactNotes(relevant, redact), ...(hiddenSteps ? [hiddenSteps] : [])],
    warnings: redactWarnings(warnings, hiddenSteps !== undefined, redact),
    verdict: redact.value(verdict),
    options: redactOptions(options, redact),
    leakReport: leakReport && redactLeaks(leakReport, redact),
  };
}

function redactOptions(options: PlanOptions, redact: Redactor): PlanOptions {
  const { select } = options;
  if (select?.type !== 'cluster') return options;
  return { ...options, select: { ...select, exclude: redact.value(select.exclude) } };
}

/** Some tell of objects elsewhere: namesakes in other namespaces, and how many are left over or stuck. */
export function redactWarnings(
  warnings: readonly Warning[],
  hasHiddenSteps: boolean,
  redact: Redactor,
): Warning[] {
  if (!redact.visibility.isPartial) return [...warnings];
  const own = warnings
    .filter(({ code }) => code !== 'leftovers' || !hasHiddenSteps)
    .map((warning) => (warning.code === 'absent' ? { ...warning, hint: undefined } : warning));
  return redactNotes(own, redact);
}

/** Nobody can approve what they cannot read. */
export function* hiddenStepsBlocker(steps: readonly Step[], redact: Redactor): Work<Blocker | undefined> {
  const hidden = yield* gathered(steps, (step) => refsIn(step).filter((ref) => redact.hides(ref)));
  const kinds = new Set(hidden.map(typeKey));
  if (kinds.size === 0) return undefined;
  return {
    code: 'forbidden',
    message: 'This teardown also touches objects that you may not see.',
    hint: `Ask for the right to list ${listOf([...kinds].sort(), 10)}, or leave it to someone who has it.`,
    hidesSteps: true,
  };
}

export function* redactSteps<Item extends Step>(steps: readonly Item[], redact: Redactor): Work<Item[]> {
  const visible = yield* those(steps, ({ ref }) => !redact.hides(ref));
  const uids = new Set(visible.map(({ ref }) => ref.uid));
  return yield* gathered(visible, (step) => redactStep(step, uids, redact));
}

export function redactStep<Item extends Step>(
  step: Item,
  visible: ReadonlySet<string>,
  redact: Redactor,
): Item {
  const { parent, waitsFor, holds, external, ref } = step;
  const bound = BOUND_TO.get(typeKey(ref));
  const isOthersDisk = external && bound && redact.hides(bound);
  return redact.value({
    ...step,
    parent: parent !== undefined && visible.has(parent) ? parent : undefined,
    waitsFor: waitsFor.filter(({ uid }) => visible.has(uid)),
    holds: holds?.filter((uid) => visible.has(uid)),
    external: isOthersDisk ? { ...external, name: HIDDEN } : external,
  });
}
