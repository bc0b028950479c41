import type { ViewEdge, ViewRelation } from '@/lib/view/view';

/** So common in their drawings that naming each would be noise. */
const UNLABELLED: ViewRelation[] = ['composes', 'goes-before'];

export function hasLabel({ relation }: ViewEdge): boolean {
  return !UNLABELLED.includes(relation);
}
