import type { Message } from '@/lib/model/message';
import type { ExactRef, Ref } from '@/lib/model/ref';

/**
 * - `denied`: its delete was refused, and it is still there.
 * - `stranded`: it can never finish deleting, or it lives on without something that it needs.
 * - `stays`: the plan would remove it, but in this future nothing does.
 */
export type EndState = 'gone' | 'recreated' | 'denied' | 'stranded' | 'stays';

export interface RehearsedObject {
  ref: ExactRef;
  fate: EndState;
  /** In the simulated cluster's own words, where it has any. */
  why?: Message;
  /** The other end of a need that is certain and was broken: who still needed it, or what it lost. */
  cause?: Ref;
}

export interface Future {
  /** All of the plan went, in order, and nothing else was harmed. */
  isClean: boolean;
  summary: string;
  /** What went, in the order that it left, and then the rest. Bystanders that came to no harm are left out. */
  fates: RehearsedObject[];
}

/** Two futures, played on a copy in memory. It has no durations, because nothing tells how long a cloud takes. */
export interface Rehearsal {
  /** Running the plan. */
  plan: Future;
  /** One `kubectl delete` of the same targets. */
  plain: Future;
  assumptions: Message[];
}
