import { parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { label, type Ref } from '@/lib/model/ref';
import type { Step } from '@/lib/plan/plan';
import type { Futures } from './futures';
import type { Future, ObjectFate } from './rehearsal';

/** Something that went wrong in a rehearsal, and that does not go wrong without the plan. */
export interface Harm {
  message: string;
  /** What comes to harm. */
  subject: Ref;
  /** What harms it by going. */
  cause?: Ref;
}

type Steps = ReadonlyMap<string, Step>;

/** What the plan takes that it should not, or too early. A need that is only a guess never counts. */
export async function harmDone(
  graph: Graph,
  steps: Steps,
  { fates }: Future,
  futures: Futures,
): Promise<Harm[]> {
  const suspects = fates.filter(
    ({ ref, fate, cause }) =>
      cause !== undefined || fate === 'recreated' || (fate === 'gone' && !steps.has(ref.uid)),
  );
  if (suspects.length === 0) return [];
  const leftAlone = await futures.withoutPlan();
  const caused = suspects.filter((suspect) => {
    const lost = lossIn(suspect);
    const goesAnyway = suspect.fate === 'stranded' ? leftAlone.gone(lost) : leftAlone.startedToGo(lost);
    return !goesAnyway && !isGivenUp(steps, lost);
  });
  const byUid = new Map<string | undefined, ObjectFate>(caused.map((one) => [one.ref.uid, one]));
  return caused.filter((one) => !isToldElsewhere(graph, one, byUid)).map((one) => toHarm(graph, steps, one));
}

/** Of the steps at which the plan stopped, those that were refused, or that can go if they are deleted alone. */
export async function harmOfStopping(stops: readonly ObjectFate[], futures: Futures): Promise<Harm[]> {
  const stranded = stops.filter(({ fate }) => fate === 'stranded').map(({ ref }) => ref);
  const alone = stranded.length > 0 ? await futures.withoutPlan(stranded) : undefined;
  return stops.flatMap(({ ref: subject, fate }) => {
    if (fate === 'denied')
      return {
        subject,
        message: `The delete of ${label(subject)} would be refused midway, because it would still be in use.`,
      };
    return fate === 'stranded' && alone?.gone(subject)
      ? {
          subject,
          message: `${label(subject)} would never finish deleting in this plan, though it can by itself.`,
        }
      : [];
  });
}

/** The object whose going does the harm. */
function lossIn({ ref, fate, cause }: ObjectFate): Ref {
  return fate === 'stranded' && cause ? cause : ref;
}

/** Whoever overrides a guard rail has been told that nothing which depends on it can finish afterwards. */
function isGivenUp(steps: Steps, { uid }: Ref): boolean {
  const line = new Set([uid]);
  for (const one of line) line.add(steps.get(one ?? '')?.parent);
  return [...line].some((one) => steps.get(one ?? '')?.overrides?.includes('guard-rails'));
}

/** What is stranded speaks for its config and for what went too early, and a parent for parts that share its fate. */
function isToldElsewhere(
  graph: Graph,
  { ref, fate, cause }: ObjectFate,
  harmed: ReadonlyMap<string | undefined, ObjectFate>,
): boolean {
  const resource = graph.get(ref.uid);
  if (cause && fate === 'gone') return harmed.get(cause.uid)?.fate === 'stranded';
  if (cause)
    return graph.edgesTo(ref.uid, 'configured-by').some(({ from }) => harmed.get(from.id)?.cause === cause);
  const parent = resource && harmed.get(parentOf(graph, resource)?.ref.uid);
  return parent?.fate === fate && !parent.cause;
}

function toHarm(graph: Graph, steps: Steps, { ref: subject, fate, cause }: ObjectFate): Harm {
  const name = label(subject);
  if (cause && fate === 'gone') {
    const message = `${name} would start to go while ${label(cause)} still needs it.`;
    return { message, subject: cause, cause: subject };
  }
  if (cause) {
    const message = `${name} would be stranded, because ${label(cause)} would go while it is still needed.`;
    return { message, subject, cause };
  }
  if (steps.has(subject.uid)) return { message: `${name} would be made again after it is deleted.`, subject };
  const message = `${name} would be deleted too, though it is not in this plan.`;
  return { message, subject, cause: nearestStep(graph, steps, subject) };
}

/** The step that most directly holds, owns or uses an object, which is the likeliest to have set it free. */
export function nearestStep(graph: Graph, steps: Steps, { uid = '' }: Ref): Ref | undefined {
  const reached = new Set([uid]);
  for (const id of reached) {
    const step = steps.get(id);
    if (step) return step.ref;
    for (const { from } of graph.edgesTo(id)) reached.add(from.id);
  }
  return undefined;
}
