import type { Need } from '@/lib/graph/need';
import { RELATIONS } from '@/lib/graph/relations';

/** From outside it blocks a plan, but its evidence could be wrong and nothing enforces it. */
export function isOverridable({ reason, inferred }: Need): boolean {
  return !inferred && RELATIONS[reason].isReference === true;
}
