import {
  Ban,
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Clock,
  Hourglass,
  LoaderCircle,
  OctagonAlert,
  RotateCcw,
  TriangleAlert,
} from 'lucide-react';
import type { RunStatus, StepState } from '@/lib/run/events';
import { isOver, type RunStep } from '@/lib/run/run';
import type { Mark } from '../ui/mark';

export const STATUS_MARKS: Record<RunStatus, Mark> = {
  running: { tone: 'busy', icon: LoaderCircle, word: 'Running' },
  done: { tone: 'good', icon: CircleCheck, word: 'Done' },
  recreated: { tone: 'warn', icon: RotateCcw, word: 'Recreated' },
  blocked: { tone: 'bad', icon: OctagonAlert, word: 'Blocked' },
  failed: { tone: 'bad', icon: CircleX, word: 'Failed' },
  'timed-out': { tone: 'warn', icon: Clock, word: 'Timed out' },
  stalled: { tone: 'warn', icon: Hourglass, word: 'Stalled' },
  interrupted: { tone: 'warn', icon: CirclePause, word: 'Interrupted' },
  cancelled: { tone: 'neutral', icon: Ban, word: 'Cancelled' },
  superseded: { tone: 'neutral', icon: CircleArrowRight, word: 'Superseded' },
};

/** The most pressing first. */
const STATE_MARKS: Record<StepState, Mark> = {
  failed: { tone: 'bad', icon: CircleX, word: 'Failed' },
  stuck: { tone: 'warn', icon: TriangleAlert, word: 'Stuck' },
  deleting: { tone: 'busy', icon: LoaderCircle, word: 'Deleting' },
  waiting: { tone: 'neutral', icon: Hourglass, word: 'Waiting' },
  queued: { tone: 'neutral', icon: CircleDashed, word: 'Queued' },
  recreated: { tone: 'warn', icon: RotateCcw, word: 'Recreated' },
  gone: { tone: 'good', icon: CircleCheck, word: 'Gone' },
};

/** A stopped run no longer watches its steps, so none of them may look as if it were moving. */
const MARKS_ONCE_STOPPED: Partial<Record<StepState, Mark>> = {
  deleting: { tone: 'neutral', icon: Clock, word: 'Delete sent' },
  waiting: { tone: 'neutral', icon: CircleDashed, word: 'Not started' },
  queued: { tone: 'neutral', icon: CircleDashed, word: 'Not started' },
};

/** The mark of one step, or of the most pressing of several. */
export function markOfSteps(steps: RunStep[], status: RunStatus): Mark {
  const states = new Set(steps.map(({ state }) => state));
  const state = (Object.keys(STATE_MARKS) as StepState[]).find((known) => states.has(known)) ?? 'queued';
  const mark = (status === 'running' ? undefined : MARKS_ONCE_STOPPED[state]) ?? STATE_MARKS[state];
  const gone = steps.filter(isOver).length;
  return gone > 0 && gone < steps.length ? { ...mark, word: `${mark.word}, ${gone} gone` } : mark;
}

export function needsAttention({ state }: RunStep): boolean {
  return state === 'stuck' || state === 'failed';
}
