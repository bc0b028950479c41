import type { View, ViewEdge } from '@/lib/view/view';
import { CARD, type Layout, type Point, type Route } from './geometry';
import { hasLabel } from './labelled';
import { gridOf, type Cell } from './outline-grid';

/** Cards stand on one grid, so the gaps between its columns and rows are free for arrows all the way. */
const GAP = { x: 184, y: 16 };
const PITCH = { x: CARD.width + GAP.x, y: CARD.height + GAP.y };
/** How far into a gap the line runs that joins a card's children. The other arrows keep nearer to the cards. */
const TRUNK = 32;
const LANES = [12, 17, 22];
/** Those others meet a card above its middle, apart from the tree's own. */
const OFF_MIDDLE = 18;

/** The edge of the card behind a group would hide the tip of an arrow. */
const RIGHT_EDGE = CARD.width / 2 + 5;

/** For a connected view of any size. It takes linear time, and grows downwards with each card beside its neighbours. */
export function layOutAsOutline(island: View): Layout {
  const { columns, rows, cells, parents } = gridOf(island);
  const places = new Map([...cells].map(([id, cell]) => [id, middleOf(cell)]));
  const routes = new Map<string, Route>();
  for (const [index, edge] of island.edges.entries()) {
    const route = routeOf(edge, places, parents, index);
    if (route) routes.set(edge.id, route);
  }
  return { width: columns * PITCH.x - GAP.x, height: rows * PITCH.y - GAP.y, places, routes };
}

function middleOf({ column, row }: Cell): Point {
  return { x: column * PITCH.x + CARD.width / 2, y: row * PITCH.y + CARD.height / 2 };
}

function routeOf(
  edge: ViewEdge,
  places: Layout['places'],
  parents: Map<string, string>,
  index: number,
): Route | undefined {
  const [from, to] = [places.get(edge.from), places.get(edge.to)];
  if (!from || !to) return undefined;
  const [left, right] = from.x <= to.x ? [from, to] : [to, from];
  const isBranch = parents.get(edge.to) === edge.from || parents.get(edge.from) === edge.to;
  const points = isBranch ? branch(left, right) : detour(left, right, LANES[index % LANES.length] ?? 0);
  const label = { x: right.x - CARD.width / 2 - (GAP.x - TRUNK) / 2, y: right.y };
  return {
    points: left === from ? points : points.toReversed(),
    label: isBranch && hasLabel(edge) ? label : undefined,
  };
}

function branch(parent: Point, child: Point): Point[] {
  const start = { x: parent.x + RIGHT_EDGE, y: parent.y };
  const end = { x: child.x - CARD.width / 2, y: child.y };
  const trunk = start.x + TRUNK;
  return start.y === end.y ? [start, end] : [start, { x: trunk, y: start.y }, { x: trunk, y: end.y }, end];
}

/** Along the gap beside one card, then the gap above the other's row, so that it passes under no card. */
function detour(left: Point, right: Point, lane: number): Point[] {
  const start = { x: left.x + RIGHT_EDGE, y: left.y - OFF_MIDDLE };
  const end = { x: right.x - CARD.width / 2, y: right.y - OFF_MIDDLE };
  const [out, back, across] = [start.x + lane, end.x - lane, right.y - PITCH.y / 2];
  return [
    start,
    { x: out, y: start.y },
    { x: out, y: across },
    { x: back, y: across },
    { x: back, y: end.y },
    end,
  ];
}
