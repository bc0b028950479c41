import {
  CircleDashed,
  CircleHelp,
  OctagonAlert,
  CirclePause,
  Cloud,
  CloudOff,
  DatabaseBackup,
  DatabaseZap,
  Eraser,
  ShieldOff,
} from 'lucide-react';
import { dataLostIn } from '@/lib/plan/describe';
import type { External, Step } from '@/lib/plan/plan';
import type { Mark } from '../ui/mark';

/** What a step does besides deleting its object. */
export const STEP_MARKS = {
  destroyed: { tone: 'bad', icon: CloudOff, word: 'Destroyed in the cloud' },
  data: { tone: 'bad', icon: DatabaseZap, word: 'Data destroyed' },
  noKnownCopy: { tone: 'bad', icon: DatabaseZap, word: 'No final snapshot is known' },
  blocked: { tone: 'bad', icon: OctagonAlert, word: 'Blocked' },
  deleted: { tone: 'neutral', icon: CircleDashed, word: 'To delete' },
  kept: { tone: 'warn', icon: Cloud, word: 'Kept in the cloud' },
  unknown: { tone: 'warn', icon: CircleHelp, word: 'Fate unknown' },
  finalSnapshot: { tone: 'neutral', icon: DatabaseBackup, word: 'A final snapshot is taken' },
  noFinalSnapshot: { tone: 'bad', icon: DatabaseZap, word: 'No final snapshot' },
  pause: { tone: 'neutral', icon: CirclePause, word: 'Paused first' },
  disarm: { tone: 'neutral', icon: Eraser, word: 'Recorded delete cleared' },
  staysSuspended: { tone: 'warn', icon: CirclePause, word: 'Stays suspended' },
  suspendedUntilDeleted: { tone: 'neutral', icon: CirclePause, word: 'Until it is deleted' },
  'keep-marks': { tone: 'warn', icon: ShieldOff, word: 'Keep mark overridden' },
  'guard-rails': { tone: 'warn', icon: ShieldOff, word: 'Guard rail overridden' },
  'missing-controller': { tone: 'warn', icon: ShieldOff, word: 'Missing controller overridden' },
  'deletion-protection': { tone: 'warn', icon: ShieldOff, word: 'Deletion protection overridden' },
  unmarked: { tone: 'warn', icon: ShieldOff, word: 'Unmarked objects overridden' },
  'in-progress': { tone: 'warn', icon: ShieldOff, word: 'Operation in progress overridden' },
  'unseen-users': { tone: 'warn', icon: ShieldOff, word: 'Unseen users overridden' },
  references: { tone: 'warn', icon: ShieldOff, word: 'References overridden' },
  rehearsal: { tone: 'warn', icon: ShieldOff, word: 'Foreseen harm overridden' },
} satisfies Record<string, Mark>;

export function markOfData(external?: External): Mark {
  if (external?.finalSnapshot === undefined) return STEP_MARKS.noKnownCopy;
  return external.finalSnapshot ? STEP_MARKS.finalSnapshot : STEP_MARKS.noFinalSnapshot;
}

/** Most steps destroy something. Red is kept for data, which would otherwise be lost among them. */
export function markOfExternal({ fate, holdsData }: External): Mark {
  if (fate !== 'destroyed') return STEP_MARKS[fate];
  return holdsData ? STEP_MARKS.data : { ...STEP_MARKS.destroyed, tone: 'neutral' };
}

/** The gravest that a plan has in store for these steps. */
export function markOfPlanned(steps: readonly Step[], blocked: ReadonlySet<string | undefined>): Mark {
  if (steps.some(({ ref }) => blocked.has(ref.uid))) return STEP_MARKS.blocked;
  const gravest =
    dataLostIn(steps)[0] ??
    (['unknown', 'kept', 'destroyed'] as const).flatMap(
      (fate) => steps.find(({ external }) => external?.fate === fate) ?? [],
    )[0];
  if (gravest?.external) {
    const mark = markOfExternal(gravest.external);
    // A card has to leave room for its kind.
    return { ...mark, word: mark.word.replace(' in the cloud', '') };
  }
  return steps.some(({ pause }) => pause) ? STEP_MARKS.pause : STEP_MARKS.deleted;
}

/** For the name of a ProviderConfigUsage, which is a UID and would otherwise be the loudest thing in a list. */
export const BOOKKEEPING_CLASSES = 'text-muted **:font-normal';
