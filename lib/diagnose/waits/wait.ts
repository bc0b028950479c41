import type { Knowledge } from '@/lib/model/ecosystems';
import type { Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';

/** One object cannot go until another has. */
export interface Wait {
  waiter: Resource;
  on: Resource;
  /** Completes a sentence that starts with the waiter. */
  note: string;
  /** The waiter's finalizer that stays in place meanwhile. */
  finalizer?: string;
  /** Nothing in the cluster states this wait. */
  isGuess?: boolean;
}

export type WaitReader = (resource: Resource, evidence: Evidence) => Wait[];

export interface WaitKnowledge extends Knowledge {
  waits?: readonly WaitReader[];
}
