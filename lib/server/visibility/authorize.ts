import { resultOf } from '@/lib/cluster/in-slices';
import type { Finding } from '@/lib/diagnose/finding';
import { msg } from '@/lib/model/message';
import type { Person } from '@/lib/model/person';
import { isProblem, messageOf, Problem } from '@/lib/model/problem';
import type { Step } from '@/lib/plan/plan';
import { missingPermissions } from '@/lib/run/permissions';
import { findRemedy, type Approval } from '@/lib/run/remedies/apply-remedy';
import { hasCluster, type Source } from '@/lib/source/source';
import { hiddenStepsBlocker } from './redact-plan';
import type { Redactor } from './redactor';

/**
 * To start, resume or cancel a run, a person has to be able to see and to do all of it.
 * The cluster would refuse their writes, but stopping someone else's run need not take any.
 */
export async function authorizeRun(
  source: Source,
  person: Person | undefined,
  steps: readonly Step[],
  redact: Redactor,
): Promise<void> {
  if (!person || !hasCluster(source)) return;
  await source.synced;
  const served = steps.filter(({ ref }) => source.graph.catalog.kindOf(ref));
  const hasDelete = served.some(({ method }) => method === 'delete');
  // What goes by cascade takes no right, so it has to stand in where nothing else is left.
  const relevant = hasDelete ? served : served.map((step): Step => ({ ...step, method: 'delete' }));
  const lack =
    (await resultOf(hiddenStepsBlocker(steps, redact), { clock: source.clock })) ??
    (await missingPermissions(source.cluster.as(person), person.user, relevant))[0];
  if (lack) throw new Problem('forbidden', lack.message, lack.hint);
}

/** Asked beforehand, so that a remedy is not applied to some of its objects and refused on the rest. */
export async function authorizeRemedy(
  source: Source,
  person: Person | undefined,
  findings: Finding[],
  approval: Approval,
): Promise<void> {
  if (!person || !hasCluster(source)) return;
  const cluster = source.cluster.as(person);
  const { remedy, action } = findRemedy(findings, approval);
  const verb = action.type === 'delete' ? 'delete' : 'patch';
  const approved = new Set(approval.uids);
  for (const ref of remedy.objects.filter(({ uid = '' }) => approved.has(uid))) {
    const isAllowed = await cluster.can({ verb, type: ref, namespace: ref.namespace, name: ref.name });
    if (!isAllowed) throw new Problem('forbidden', msg`${person.user} may not ${verb} ${ref}.`);
  }
}

/** A refusal may name what stands in the way, such as a user that has appeared since the review. */
export async function redactingErrors<Result>(redact: Redactor, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    const { code, wording } = isProblem(error) ? error : new Problem('conflict', messageOf(error));
    const message = redact.trimmed(wording.message);
    if (!redact.reveals([message, wording.hint]))
      throw message === wording.message ? error : new Problem(code, message, wording.hint);
    throw new Problem(
      code,
      'Something that you may not see stands in the way.',
      'Review the teardown again, or ask someone who may see all that is involved.',
    );
  }
}
