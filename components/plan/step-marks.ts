import {
  CircleHelp,
  CirclePause,
  Cloud,
  CloudOff,
  DatabaseBackup,
  DatabaseZap,
  Eraser,
  ShieldOff,
} from 'lucide-react';
import type { Mark } from '../ui/mark';

/** What a step does besides deleting its object. */
export const STEP_MARKS = {
  destroyed: { tone: 'bad', icon: CloudOff, word: 'Destroyed in the cloud' },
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
  'unseen-users': { tone: 'warn', icon: ShieldOff, word: 'Unseen users overridden' },
  references: { tone: 'warn', icon: ShieldOff, word: 'References overridden' },
  rehearsal: { tone: 'warn', icon: ShieldOff, word: 'Rehearsal overridden' },
} satisfies Record<string, Mark>;

/** For the name of a ProviderConfigUsage, which is a UID and would otherwise be the loudest thing in a list. */
export const BOOKKEEPING_CLASSES = 'text-muted **:font-normal';
