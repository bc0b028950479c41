import { useLayoutEffect, useRef, type KeyboardEvent } from 'react';
import type { GraphProps } from '../graph-props';
import type { Layout, Point } from './geometry';
import { cardTowards, firstCard } from './neighbours';
import type { Viewport } from './viewport';

/** The arrows select a card, Enter opens it and Space picks it. Plus, minus and zero zoom. */
export function useCanvasKeys(
  { view, selected, onSelect, onOpen, onPick }: GraphProps,
  layout?: Layout,
  viewport?: Viewport,
): (event: KeyboardEvent) => void {
  // The page follows the URL a moment late, and the next key may come sooner than that.
  const latest = useRef(selected);
  useLayoutEffect(() => {
    latest.current = selected;
  }, [selected]);

  return (event) => {
    if (!layout || event.ctrlKey || event.metaKey || event.altKey) return;
    const nodes = new Map(view.nodes.map((node) => [node.id, node]));
    const places = new Map([...layout.places].filter(([id]) => nodes.has(id)));
    const current = nodes.get(latest.current ?? '');
    function move(heading: Point): void {
      const from = current && places.get(current.id);
      const next = from ? cardTowards(places, from, heading) : firstCard(places);
      if (next === undefined) return;
      latest.current = next;
      onSelect(nodes.get(next));
    }
    const actions: Record<string, () => void> = {
      ArrowLeft: () => move({ x: -1, y: 0 }),
      ArrowRight: () => move({ x: 1, y: 0 }),
      ArrowUp: () => move({ x: 0, y: -1 }),
      ArrowDown: () => move({ x: 0, y: 1 }),
      Enter: () => current && onOpen(current),
      ' ': () => current && onPick?.(current),
      '+': () => viewport?.zoom(1),
      '=': () => viewport?.zoom(1),
      '-': () => viewport?.zoom(-1),
      '0': () => viewport?.fit(),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
}
