import type { Resource } from '@/lib/model/resource';
import type { End } from './edge';
import { RELATIONS, type NeedRelation } from './relations';

/** `user` has to be gone before `needed` starts to go. */
export interface Need {
  user: End;
  needed: Resource;
  reason: NeedRelation;
  /** A guess: it orders the plan where it can, and never blocks it. */
  inferred?: boolean;
  /** It blocks a plan from outside, but inside one it gives way where it would close a cycle. */
  yields?: boolean;
  /** The UIDs of objects that may do instead. It is a guess only as long as one of them stays. */
  alternatives?: readonly string[];
  /** The Usage behind a `uses`, or the controller behind a `controller-needs`. */
  via?: End;
}

/** Whether a plan may break this order without a word: nothing that goes is the worse for it, as far as is known. */
export function isLoose({ reason, inferred = false }: Need): boolean {
  return RELATIONS[reason].isLoose ?? (inferred && reason === 'controller-needs');
}
