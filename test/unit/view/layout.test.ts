import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CARD, type Layout } from '@/components/graph/canvas/geometry';
import { unlessTooWide } from '@/components/graph/canvas/layout';
import { layOutAsOutline } from '@/components/graph/canvas/outline';
import { pack } from '@/components/graph/canvas/pack';
import { islandsOf } from '@/lib/view/paths';
import { Scene } from '@/lib/view/scene';
import { times } from './support';

function viewOf(size: number, links: [number, number][]) {
  const scene = new Scene();
  times(size, (n) =>
    scene.add({ id: `${n}`, type: 'resource', kind: 'Pod', name: `${n}`, state: 'present' }),
  );
  for (const [from, to] of links) scene.link(`${from % size}`, 'uses', `${to % size}`);
  return scene.toView();
}

/** Whether a box, given by two corners, reaches into a card. */
function touches(a, b, card) {
  const overlaps = (axis: 'x' | 'y', size: number) =>
    Math.min(a[axis], b[axis]) < card[axis] + size / 2 && Math.max(a[axis], b[axis]) > card[axis] - size / 2;
  return overlaps('x', CARD.width) && overlaps('y', CARD.height);
}

function faultsIn({ places, routes, width, height }: Layout) {
  const faults: string[] = [];
  for (const [id, { x, y }] of places) {
    const [start, end] = [-1, 1].map((side) => ({
      x: x + (side * CARD.width) / 2,
      y: y + (side * CARD.height) / 2,
    }));
    if (start.x < 0 || start.y < 0 || end.x > width || end.y > height) faults.push(`${id} is outside`);
    for (const [other, card] of places)
      if (other !== id && touches(start, end, card)) faults.push(`${id} covers ${other}`);
    for (const [arrow, { points }] of routes)
      if (points.slice(1).some((point, index) => touches(points[index], point, { x, y })))
        faults.push(`${arrow} passes under ${id}`);
  }
  return faults;
}

it('an outline of any view, cycles too, has every card and arrow, and nothing under a card', () => {
  const index = fc.nat(1000);
  const shape = fc.record({
    size: fc.integer({ min: 1, max: 60 }),
    links: fc.array(fc.tuple(index, index), { maxLength: 70, size: 'max' }),
    width: fc.integer({ min: CARD.width, max: 3000 }),
  });
  const property = fc.property(shape, ({ size, links, width }) => {
    const view = viewOf(size, links);
    const layout = pack(islandsOf(view).map(layOutAsOutline), width, 28);
    expect([layout.places.size, layout.routes.size]).toEqual([size, view.edges.length]);
    expect(faultsIn(layout)).toEqual([]);
    for (const { id, from, to } of view.edges) {
      const { points } = layout.routes.get(id)!;
      const isAt = (point, card: string) => {
        const { x, y } = layout.places.get(card)!;
        return Math.abs(point.x - x) < CARD.width / 2 + 8 && Math.abs(point.y - y) < CARD.height / 2;
      };
      expect(isAt(points[0], from) && isAt(points.at(-1), to), id).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it.each([
  ['point at it', (spoke: number): [number, number] => [spoke, 0]],
  ['are pointed at', (spoke: number): [number, number] => [0, spoke]],
])('a hub comes first, with its spokes in one column, if they %s', (_, link) => {
  const links = times(200, (n) => link(n + 1));
  const { places, width } = layOutAsOutline(viewOf(201, links));
  expect(places.get('0')).toEqual({ x: CARD.width / 2, y: CARD.height / 2 });
  expect(width).toBeLessThan(3 * CARD.width);
});

it('lone cards fill the room beside a tall island before the drawing grows', () => {
  const links = times(5, (n): [number, number] => [0, n + 1]);
  const [tall, ...lone] = islandsOf(viewOf(10, links)).map(layOutAsOutline);
  expect(pack([tall, ...lone], tall.width + 28 + CARD.width, 28).height).toBe(tall.height);
});

it('a tree whose layers are far wider than the screen becomes an outline, but a web does not', () => {
  const spokes = times(15, (n): [number, number] => [n + 1, 0]);
  const layers = { width: 3400, height: 200, places: new Map(), routes: new Map() };
  expect(unlessTooWide(layers, viewOf(16, spokes), 1500).width).toBeLessThan(700);
  expect(unlessTooWide(layers, viewOf(16, spokes), 3400)).toBe(layers);
  expect(unlessTooWide(layers, viewOf(16, [...spokes, [1, 2]]), 1500)).toBe(layers);
});
