import { parentOf } from '@/lib/graph/family';
import type { Graph } from '@/lib/graph/graph';
import { msg, type Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Step } from '@/lib/plan/plan';
import type { History } from '@/lib/sandbox/history';
import type { Futures } from './futures';
import type { Future, RehearsedObject } from './rehearsal';

/** Something that went wrong in a rehearsal. */
export interface Harm {
  message: Message;
  /** What comes to harm. */
  subject: Ref;
  /** What harms it by going. */
  cause?: Ref;
}

type Steps = ReadonlyMap<string, Step>;

export interface Harms {
  caused: Harm[];
  /** What the plan is not blamed for, each with the reason. */
  excused: (Harm & { hint: string })[];
}

const INEVITABLE = 'Deletes that are already under way do this, with or without this plan.';
const GIVEN_UP = 'This follows from overriding the guard rail.';
const LET_BREAK = 'This follows from overriding references.';

/** What goes that should not, or too early. A need that is only a guess never counts. */
export async function harmsIn(
  graph: Graph,
  steps: Steps,
  { fates }: Future,
  futures: Futures,
): Promise<Harms> {
  const mishaps = fates.filter(
    ({ ref, fate, cause }) =>
      cause !== undefined || fate === 'recreated' || (fate === 'gone' && !steps.has(ref.uid)),
  );
  if (mishaps.length === 0) return { caused: [], excused: [] };
  const leftAlone = await futures.withoutPlan();
  const excuseFor = (mishap: RehearsedObject): string | undefined => {
    if (happensIn(leftAlone, mishap)) return INEVITABLE;
    if (isGivenUp(steps, lossIn(mishap))) return GIVEN_UP;
    return isLetBreak(steps, mishap) ? LET_BREAK : undefined;
  };
  const byUid = new Map<string | undefined, RehearsedObject>(mishaps.map((one) => [one.ref.uid, one]));
  const harmsWith = (excuse: string | undefined): Harm[] => {
    const alike = new Set(mishaps.filter((one) => excuseFor(one) === excuse));
    const goesWithParent = ({ ref, fate, cause }: RehearsedObject): boolean => {
      const resource = graph.get(ref.uid);
      const parent = resource && byUid.get(parentOf(graph, resource)?.ref.uid);
      return !cause && parent?.fate === fate && !parent.cause && alike.has(parent);
    };
    return [...alike]
      .filter((one) => !goesWithParent(one) && !isToldByUser(graph, one, byUid))
      .map((one) => toHarm(graph, steps, one));
  };
  return {
    caused: harmsWith(undefined),
    excused: [INEVITABLE, GIVEN_UP, LET_BREAK].flatMap((hint) =>
      harmsWith(hint).map((harm) => ({ ...harm, hint })),
    ),
  };
}

/** That the same object goes is not enough: left alone, a cascade may take it only after its users. */
function happensIn(history: History, { ref, fate, cause }: RehearsedObject): boolean {
  if (cause && fate === 'stranded') return history.gone(cause) !== undefined && !history.gone(ref);
  return history.startedToGo(ref) !== undefined && !(cause && history.wasGoneBefore(cause, ref));
}

/** Of the steps at which the plan stopped, those that were refused, or that can go if they are deleted alone. */
export async function harmOfStopping(stops: readonly RehearsedObject[], futures: Futures): Promise<Harm[]> {
  const stranded = stops.filter(({ fate, cause }) => fate === 'stranded' && !cause).map(({ ref }) => ref);
  const alone = stranded.length > 0 ? await futures.withoutPlan(stranded) : undefined;
  return stops.flatMap(({ ref: subject, fate, cause }) => {
    if (fate === 'denied')
      return {
        subject,
        message: msg`The delete of ${subject} would be refused midway, because it would still be in use.`,
      };
    return fate === 'stranded' && !cause && alone?.gone(subject)
      ? {
          subject,
          message: msg`${subject} would never finish deleting in this plan, though it can by itself.`,
        }
      : [];
  });
}

/** The object whose going does the harm. */
function lossIn({ ref, fate, cause }: RehearsedObject): Ref {
  return fate === 'stranded' && cause ? cause : ref;
}

/** Whoever overrides a guard rail has been told that nothing which depends on it can finish afterwards. */
function isGivenUp(steps: Steps, { uid }: Ref): boolean {
  const line = new Set([uid]);
  for (const one of line) line.add(steps.get(one ?? '')?.parent);
  return [...line].some((one) => steps.get(one ?? '')?.overrides?.includes('guard-rails'));
}

/** An outside user loses what it refers to, and a person has accepted that. */
function isLetBreak(steps: Steps, mishap: RehearsedObject): boolean {
  const user = mishap.fate === 'stranded' ? mishap.ref : mishap.cause;
  const isOverridden = steps.get(lossIn(mishap).uid ?? '')?.overrides?.includes('references') ?? false;
  return isOverridden && user !== undefined && !steps.has(user.uid ?? '');
}

/** A user that is stranded speaks for its config, and for what went too early. */
function isToldByUser(
  graph: Graph,
  { ref, fate, cause }: RehearsedObject,
  mishaps: ReadonlyMap<string | undefined, RehearsedObject>,
): boolean {
  if (!cause) return false;
  if (fate === 'gone') return mishaps.get(cause.uid)?.fate === 'stranded';
  return graph
    .edgesTo(ref.uid, 'configured-by')
    .some(({ from }) => mishaps.get(from.id)?.fate === 'stranded');
}

function toHarm(graph: Graph, steps: Steps, { ref: subject, fate, cause }: RehearsedObject): Harm {
  if (cause && fate === 'gone') {
    const message = msg`${subject} would start to go while ${cause} still needs it.`;
    return { message, subject: cause, cause: subject };
  }
  if (cause) {
    const message = msg`${subject} would be stranded, because ${cause} would go while it is still needed.`;
    return { message, subject, cause };
  }
  if (steps.has(subject.uid))
    return { message: msg`${subject} would be made again after it is deleted.`, subject };
  const message = msg`${subject} would be deleted too, though it is not in this plan.`;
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
