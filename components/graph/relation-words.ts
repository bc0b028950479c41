import type { ViewEdge } from '@/lib/view/view';

/** `configured-by` reads as `configured by`. */
export function wordsOfEdge({ relation, inferred }: Pick<ViewEdge, 'relation' | 'inferred'>): string {
  return `${relation.replaceAll('-', ' ')}${inferred ? ' (inferred)' : ''}`;
}
