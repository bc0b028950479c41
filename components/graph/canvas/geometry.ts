import type { View } from '@/lib/view/view';

export type Direction = 'DOWN' | 'RIGHT';

export const CARD = { width: 208, height: 68 };

export interface Point {
  x: number;
  y: number;
}

export interface Route {
  points: Point[];
  /** The middle of its label, if it has one. */
  label?: Point;
}

export interface Layout {
  width: number;
  height: number;
  /** The middle of each card. */
  places: Map<string, Point>;
  routes: Map<string, Route>;
  /** It goes on from the layout before it, so the viewport has no reason to move. */
  isAmended?: boolean;
}

export function covers({ places, routes }: Layout, { nodes, edges }: View): boolean {
  return nodes.every(({ id }) => places.has(id)) && edges.every(({ id }) => routes.has(id));
}
