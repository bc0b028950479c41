import type { Layout, Point } from './geometry';

/** A card that is straight ahead wins over a nearer one that is off to the side. */
const COST_OF_SIDEWAYS = 2;

/** The card nearest to the top left corner, which may itself be empty. */
export function firstCard(places: Layout['places']): string | undefined {
  return cheapest(places, ({ x, y }) => x + y);
}

/** The next card from a place, along a heading of length one. */
export function cardTowards(places: Layout['places'], from: Point, heading: Point): string | undefined {
  return cheapest(places, ({ x, y }) => {
    const ahead = (x - from.x) * heading.x + (y - from.y) * heading.y;
    const sideways = Math.abs((x - from.x) * heading.y - (y - from.y) * heading.x);
    return ahead >= 1 ? ahead + COST_OF_SIDEWAYS * sideways : Infinity;
  });
}

function cheapest(places: Layout['places'], costOf: (place: Point) => number): string | undefined {
  let best: { id?: string; cost: number } = { cost: Infinity };
  for (const [id, place] of places) {
    const cost = costOf(place);
    if (cost < best.cost) best = { id, cost };
  }
  return best.id;
}
