import { typeKey } from '@/lib/model/ref';
import { listOf } from '@/lib/model/wording';
import type { Blocker, Plan, Step, Warning } from '@/lib/plan/plan';
import { seenNotes } from './seen-notes';
import { HIDDEN, refsIn, type Withholder } from './withholder';

const VOLUME = { apiVersion: 'v1', kind: 'PersistentVolume' };

/** The plan was made on the whole graph. What is hidden loses its name here, and blocks all the same. */
export function seenPlan(plan: Plan, withhold: Withholder): Plan {
  if (!withhold.sight.isPartial) return plan;
  const { removes, blockers, warnings, verdict, ...rest } = plan;
  const unseen = unseenSteps(removes, withhold);
  // The lack of a right to delete what is hidden says nothing that `unseen` does not.
  const telling = blockers.filter(
    ({ code, subject }) => code !== 'forbidden' || !subject || !withhold.hides(subject),
  );
  return {
    ...withhold.value(rest),
    removes: seenSteps(removes, withhold),
    blockers: [...seenNotes(telling, withhold), ...(unseen ? [unseen] : [])],
    warnings: seenWarnings(warnings, unseen !== undefined, withhold),
    verdict,
  };
}

/** Some tell of objects elsewhere: namesakes in other namespaces, and how many are left over or stuck. */
export function seenWarnings(
  warnings: readonly Warning[],
  hasUnseenSteps: boolean,
  withhold: Withholder,
): Warning[] {
  if (!withhold.sight.isPartial) return [...warnings];
  const own = warnings
    .filter(({ code }) => code !== 'leftovers' || !hasUnseenSteps)
    .map((warning) => (warning.code === 'absent' ? { ...warning, hint: undefined } : warning));
  return seenNotes(own, withhold);
}

/** Nobody can approve what they cannot read. */
export function unseenSteps(steps: readonly Step[], withhold: Withholder): Blocker | undefined {
  const kinds = new Set(
    refsIn(steps)
      .filter((ref) => withhold.hides(ref))
      .map(typeKey),
  );
  if (kinds.size === 0) return undefined;
  return {
    code: 'forbidden',
    message: 'This teardown also touches objects that you may not see.',
    hint: `Ask for the right to list ${listOf([...kinds].sort(), 10)}, or leave it to someone who has it.`,
  };
}

export function seenSteps<Seen extends Step>(steps: readonly Seen[], withhold: Withholder): Seen[] {
  const visible = steps.filter(({ ref }) => !withhold.hides(ref));
  const uids = new Set(visible.map(({ ref }) => ref.uid));
  return visible.map((step) => seenStep(step, uids, withhold));
}

export function seenStep<Seen extends Step>(
  step: Seen,
  visible: ReadonlySet<string>,
  withhold: Withholder,
): Seen {
  const { parent, waitsFor, holds, external, role } = step;
  // On a volume claim, it is the disk of its volume.
  const isOthersDisk = external && role !== 'managed' && withhold.hides(VOLUME);
  return withhold.value({
    ...step,
    parent: parent !== undefined && visible.has(parent) ? parent : undefined,
    waitsFor: waitsFor.filter(({ uid }) => visible.has(uid)),
    holds: holds?.filter((uid) => visible.has(uid)),
    external: isOthersDisk ? { ...external, name: HIDDEN } : external,
  });
}
