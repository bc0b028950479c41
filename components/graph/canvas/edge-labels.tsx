import { useDeferredValue, type ReactNode } from 'react';
import type { ViewEdge } from '@/lib/view/view';
import { wordsOfEdge } from '../relation-words';
import type { Layout } from './geometry';

interface EdgeLabelsProps {
  edges: ViewEdge[];
  layout: Layout;
  dimmed: ReadonlySet<string>;
}

export function EdgeLabels({ edges, layout, dimmed }: EdgeLabelsProps): ReactNode {
  // They come a moment after the cards, so that a large drawing is not put on the page in one long task.
  const isDue = useDeferredValue(true, false);
  if (!isDue) return null;
  return edges.map((edge) => {
    const place = layout.routes.get(edge.id)?.label;
    if (!place || dimmed.has(edge.from) || dimmed.has(edge.to)) return null;
    return (
      <span
        key={edge.id}
        style={{ left: place.x, top: place.y }}
        className="bg-page text-muted absolute -translate-1/2 px-1 text-xs whitespace-nowrap select-none"
      >
        {wordsOfEdge(edge)}
      </span>
    );
  });
}
