import type { Message } from '@/lib/model/message';
import type { Ref } from '@/lib/model/ref';
import type { Repair } from '@/lib/model/traits';

export const FINDING_CODES = [
  'in-use',
  'protected',
  'stale-usage',
  'usage-ineffective',
  'deadlock',
  'delete-not-retried',
  'prerequisite-missing',
  'namespace-refuses-write',
  'external-refused',
  'external-unreachable',
  'already-gone',
  'controller-error',
  'paused',
  'create-pending',
  'controller-missing',
  'api-unavailable',
  'admission-refused',
  'drain-blocked',
  'pod-cleanup-failed',
  'hook-failed',
  'held-by-dependent',
  'owner-gone',
  'ownership-conflict',
  'known-error',
  'finalizer-pending',
] as const;

export type FindingCode = (typeof FINDING_CODES)[number];

export type Certainty = 'certain' | 'likely';

/** One root cause, and everything that waits for it. */
export interface Finding {
  /** Stays the same for as long as the cause does. */
  id: string;
  code: FindingCode;
  certainty: Certainty;
  /** What someone is waiting to see gone: the top of the chain. */
  subject: Ref;
  cause: Ref;
  /** The proof, from the subject down to the cause. */
  chain: Link[];
  summary: Message;
  /** The controller's own words. */
  message?: Message;
  /** Every object that this cause holds up. */
  affected: Ref[];
  /** Safest first. */
  remedies: Remedy[];
}

export interface Link {
  ref: Ref;
  /** Completes a sentence that starts with the object: "waits for its dependents". */
  note: Message;
}

export interface Remedy {
  /** Unique within its finding. */
  id: string;
  /** A repair lets the deletion finish as it should. The other two give something up. */
  type: 'repair' | 'orphan' | 'remove-finalizer';
  title: Message;
  consequence: Message;
  /** To do it by hand, quoted for a POSIX shell. */
  commands: string[];
  /** What the action applies to. */
  objects: Ref[];
  /** Absent where there are only instructions. */
  action?: Action;
  /** What a person must type before the action is applied. */
  confirmation?: string;
}

/** `teardown` is not applied as it stands: its objects become the targets of a plan to review. */
export type Action = DirectAction | { type: 'teardown' };

export type DirectAction =
  PatchAction | { type: 'delete'; propagation: 'Background' | 'Foreground' | 'Orphan' };

export type PatchAction =
  | { type: Repair | 'scale-up' }
  | { type: 'remove-webhook'; webhook: string }
  | { type: 'remove-finalizer'; finalizer: string };
