import type { View } from '@/lib/view/view';
import { CARD, type Layout, type Point } from './geometry';
import { addIsland } from './pack';

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Room for the longest label of an arrow. */
const LABEL = { width: 120, height: 16 };

/**
 * Fits islands that are new or have changed in among those that are `kept` as they were in an earlier layout.
 * One that has changed stays where it was if there is room, and else takes the nearest room there is.
 */
export function amend(earlier: Layout, kept: View[], changed: Layout[], gap: number): Layout {
  const whole: Layout = { ...earlier, ...partOf(earlier, kept), isAmended: true };
  const taken = kept.map((island) => boxAround(partOf(earlier, [island])));
  const wishes = changed.map((island) => ({ island, corner: formerCorner(island, earlier) }));
  // What was there before has the first claim to its place.
  for (const { island, corner } of wishes.toSorted((a, b) => Number(!a.corner) - Number(!b.corner))) {
    const spot = findRoom(island, corner, { taken, width: whole.width, gap });
    addIsland(whole, island, spot);
    taken.push(boxAt(spot, island));
  }
  return whole;
}

type Part = Pick<Layout, 'places' | 'routes'>;

function partOf({ places, routes }: Layout, islands: View[]): Part {
  return {
    places: only(
      places,
      islands.flatMap(({ nodes }) => nodes),
    ),
    routes: only(
      routes,
      islands.flatMap(({ edges }) => edges),
    ),
  };
}

function only<Value>(all: Map<string, Value>, wanted: { id: string }[]): Map<string, Value> {
  const found = new Map<string, Value>();
  for (const { id } of wanted) {
    const value = all.get(id);
    if (value) found.set(id, value);
  }
  return found;
}

/** Where an island has to start for the first of its older cards to stay put. */
function formerCorner(island: Layout, earlier: Layout): Point | undefined {
  for (const [id, { x, y }] of island.places) {
    const former = earlier.places.get(id);
    if (former) return { x: Math.max(0, former.x - x), y: Math.max(0, former.y - y) };
  }
  return undefined;
}

function findRoom(
  island: Layout,
  wish: Point | undefined,
  { taken, width, gap }: { taken: Box[]; width: number; gap: number },
): Point {
  const beside = taken
    .flatMap(({ left, top, right, bottom }) => [
      { x: right + gap, y: top },
      { x: left, y: bottom + gap },
    ])
    .filter(({ x, y }) => x >= 0 && y >= 0 && x + island.width <= width);
  const below = { x: 0, y: Math.max(-gap, ...taken.map(({ bottom }) => bottom)) + gap };
  // With no wish, it is the first room in reading order.
  const cost = ({ x, y }: Point): number => (wish ? Math.hypot(x - wish.x, y - wish.y) : y * width + x);
  const spots = [wish ?? { x: 0, y: 0 }, ...beside, below].sort((a, b) => cost(a) - cost(b));
  return spots.find((spot) => taken.every((box) => areApart(box, boxAt(spot, island), gap / 2))) ?? below;
}

function areApart(a: Box, b: Box, gap: number): boolean {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) >= gap;
}

function boxAt({ x, y }: Point, { width, height }: Layout): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

function boxAround({ places, routes }: Part): Box {
  const corners = ({ x, y }: Point, { width, height }: typeof CARD): Point[] => [
    { x: x - width / 2, y: y - height / 2 },
    { x: x + width / 2, y: y + height / 2 },
  ];
  const points = [
    ...[...places.values()].flatMap((place) => corners(place, CARD)),
    ...[...routes.values()].flatMap(({ points, label }) => [
      ...points,
      ...(label ? corners(label, LABEL) : []),
    ]),
  ];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
