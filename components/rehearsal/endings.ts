import { Ban, Circle, CircleAlert, CircleCheck, RotateCcw, Unlink } from 'lucide-react';
import type { EndState, RehearsedObject } from '@/lib/rehearse/rehearsal';
import type { Mark } from '../ui/mark';

/** An object can be gone and still have done harm on the way, which must not look like success. */
export type Ending = EndState | 'unclean';

export function endingOf({ fate, why }: RehearsedObject): Ending {
  return fate === 'gone' && why !== undefined ? 'unclean' : fate;
}

export const ENDING_MARKS: Record<Ending, Mark> = {
  stranded: { tone: 'bad', icon: Unlink, word: 'Stranded' },
  denied: { tone: 'warn', icon: Ban, word: 'Denied' },
  recreated: { tone: 'warn', icon: RotateCcw, word: 'Recreated' },
  unclean: { tone: 'warn', icon: CircleAlert, word: 'Gone badly' },
  stays: { tone: 'neutral', icon: Circle, word: 'Still there' },
  gone: { tone: 'good', icon: CircleCheck, word: 'Gone' },
};

export const WORST_FIRST = Object.keys(ENDING_MARKS) as Ending[];

/** `3 stranded`. */
export function countedMark(ending: Ending, amount: number): Mark {
  const mark = ENDING_MARKS[ending];
  return { ...mark, word: `${amount} ${mark.word.toLowerCase()}` };
}
