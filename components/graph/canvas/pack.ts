import type { Layout, Point } from './geometry';

/** Sets islands side by side in rows of the wanted width, so that the drawing grows downwards. */
export function pack(islands: Layout[], wantedWidth: number, gap: number): Layout {
  const width = Math.max(wantedWidth, ...islands.map((island) => island.width));
  const whole: Layout = { width: 0, height: 0, places: new Map(), routes: new Map() };
  let rowTop = 0;
  let lastCorner: Point = { x: 0, y: 0 };
  /** Where the latest island ends. */
  let last: Point = { x: -gap, y: 0 };
  for (const island of islands) {
    const fitsBeside = last.x + gap + island.width <= width;
    // Small islands fill the room beside a tall one.
    const fitsBelow = last.y + gap + island.height <= whole.height && lastCorner.x + island.width <= last.x;
    if (!fitsBeside && !fitsBelow) rowTop = whole.height + gap;
    const corner = fitsBelow
      ? { x: lastCorner.x, y: last.y + gap }
      : { x: fitsBeside ? last.x + gap : 0, y: rowTop };
    addIsland(whole, island, corner);
    lastCorner = corner;
    last = { x: fitsBelow ? last.x : corner.x + island.width, y: corner.y + island.height };
  }
  return whole;
}

export function addIsland(whole: Layout, { width, height, places, routes }: Layout, corner: Point): void {
  const moved = ({ x, y }: Point): Point => ({ x: x + corner.x, y: y + corner.y });
  for (const [id, place] of places) whole.places.set(id, moved(place));
  for (const [id, { points, label }] of routes) {
    whole.routes.set(id, { points: points.map(moved), label: label && moved(label) });
  }
  whole.width = Math.max(whole.width, corner.x + width);
  whole.height = Math.max(whole.height, corner.y + height);
}
