import { indexSteps } from '@/lib/plan/describe';
import { nameKey, type ExactRef, type Ref } from '@/lib/model/ref';
import type { Blocker, Override, Plan } from '@/lib/plan/plan';

/** Something to press at a blocker. None changes the cluster without asking first. */
export type Way =
  | { type: 'include' | 'leave-out' | 'tear-down-first'; ref: Ref }
  | { type: 'show' | 'lift-pause'; ref: ExactRef }
  | { type: 'suspend'; managers: number }
  | { type: 'override'; override: Override }
  | { type: 'any-order' }
  | Always;

/** These are on offer whatever a blocker names, and whatever of it is hidden. */
type Always = { type: 'plan-again' | 'ask' | 'pick' };

type Blocked = Pick<Plan, 'targets' | 'removes' | 'options'>;
type Offer = (blocker: Blocker, plan: Blocked) => Way | undefined;

const about =
  (type: 'show' | 'lift-pause', side: 'subject' | 'cause'): Offer =>
  (blocker) => {
    const ref = blocker[side] ?? blocker.subject;
    return ref?.uid ? { type, ref: { ...ref, uid: ref.uid } } : undefined;
  };
const showSubject = about('show', 'subject');
const showCause = about('show', 'cause');
const liftPause = about('lift-pause', 'cause');

const tearDownFirst: Offer = ({ separately }) => separately && { type: 'tear-down-first', ref: separately };
const planAgain: Offer = () => ({ type: 'plan-again' });
const anyOrder: Offer = (_, { options }) => (options.inOrder ? { type: 'any-order' } : undefined);

/** The target that takes the subject along, if that leaves any. */
const leaveOut: Offer = ({ subject }, { targets, removes, options }) => {
  if (targets.length < 2 || options.select?.type === 'release') return undefined;
  const steps = indexSteps(removes);
  const line = new Set([steps.get(subject?.uid ?? '')]);
  for (const step of line) line.add(steps.get(step?.parent ?? ''));
  const names = new Set([...line].map((step) => step && nameKey(step.ref)));
  const ref = targets.findLast((target) => names.has(nameKey(target)));
  return ref && { type: 'leave-out', ref };
};

/** What each code offers besides what its blocker names. `otherwise` is for a blocker that names no change of plan. */
const WAYS: Record<Blocker['code'], { offers: Offer[]; otherwise: Always['type'] }> = {
  'outside-user': { offers: [showCause], otherwise: 'ask' },
  'live-parent': { offers: [leaveOut], otherwise: 'ask' },
  managed: { offers: [], otherwise: 'plan-again' },
  protected: { offers: [leaveOut, tearDownFirst, showCause], otherwise: 'plan-again' },
  paused: { offers: [leaveOut, liftPause], otherwise: 'plan-again' },
  'keep-mark': { offers: [leaveOut, showSubject], otherwise: 'plan-again' },
  'guard-rail': { offers: [leaveOut], otherwise: 'pick' },
  'deletion-protection': { offers: [planAgain, leaveOut], otherwise: 'plan-again' },
  'kept-inside-destroyed': { offers: [planAgain, showSubject], otherwise: 'plan-again' },
  'missing-controller': { offers: [planAgain, leaveOut], otherwise: 'plan-again' },
  'unsupported-policies': { offers: [showSubject, leaveOut], otherwise: 'plan-again' },
  'pending-delete': { offers: [showSubject], otherwise: 'plan-again' },
  replay: { offers: [showSubject], otherwise: 'ask' },
  cycle: { offers: [anyOrder, showCause], otherwise: 'plan-again' },
  rehearsal: { offers: [showSubject], otherwise: 'plan-again' },
  forbidden: { offers: [leaveOut], otherwise: 'ask' },
  unread: { offers: [leaveOut], otherwise: 'ask' },
  unmarked: { offers: [showCause], otherwise: 'plan-again' },
  'in-progress': { offers: [planAgain, showCause], otherwise: 'plan-again' },
  'unseen-users': { offers: [() => ({ type: 'ask' })], otherwise: 'ask' },
  grown: { offers: [], otherwise: 'plan-again' },
  'too-many': { offers: [], otherwise: 'pick' },
  excluded: { offers: [leaveOut], otherwise: 'pick' },
};

/** Never empty. The safest come first, and an override last. */
export function waysOutOf(blocker: Blocker, plan: Blocked): Way[] {
  const { code, include, suspend, override } = blocker;
  const { offers, otherwise } = WAYS[code];
  const named: (Way | undefined)[] = [
    include && { type: 'include', ref: include },
    suspend && { type: 'suspend', managers: suspend.length },
  ];
  const last: Way | undefined = override
    ? { type: 'override', override }
    : named.some(Boolean)
      ? undefined
      : { type: otherwise };
  const ways = [...named, ...offers.map((offer) => offer(blocker, plan)), last].filter(
    (way) => way !== undefined,
  );
  return [...new Map(ways.map((way) => [way.type, way])).values()];
}
