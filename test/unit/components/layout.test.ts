import ELK from 'elkjs/lib/elk.bundled.js';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import {
  BOX,
  CARD,
  contains,
  isBox,
  overlap,
  segmentsOf,
  type Layout,
} from '@/components/graph/canvas/geometry';
import { amend, covers, isOutsideItsBox } from '@/components/graph/canvas/layout/amend';
import { layOut } from '@/components/graph/canvas/layout/layout';
import { layOutAsOutline } from '@/components/graph/canvas/layout/outline';
import { routeBetween } from '@/components/graph/canvas/layout/route';
import { Nesting } from '@/components/graph/canvas/nesting';
import { times } from '../view/support';
import { nested } from './nested';

vi.mock('@/components/graph/canvas/layout/elk-worker', () => ({ startElk: () => elk }));
const elk = new ELK();

const ROOM = { width: 1000, direction: 'DOWN' } as const;

/** Each node lies in an earlier one, or in none. */
const shapes = (minLength: number, maxLength: number) =>
  fc.record({
    parents: fc.array(fc.option(fc.nat(7), { freq: 3 }), { minLength, maxLength, size: 'max' }),
    links: fc.array(fc.tuple(fc.nat(999), fc.nat(999)), { maxLength, size: 'max' }),
  });

function nestingOf({ parents, links }, size = parents.length) {
  const paths: string[] = [];
  for (const [n, parent] of parents.entries())
    paths.push(parent !== null && parent < n ? `${paths[parent]}/${n}` : `${n}`);
  const ends = links.map((link) => link.map((end) => end % parents.length));
  const kept = ends.filter((link) => link.every((end) => end < size)).map((link) => link.join('>'));
  return nested(paths.slice(0, size), kept);
}

function overlapsIn({ places }: Layout, nesting: Nesting) {
  const liesIn = (id, box) =>
    nesting.boxesAround(id).includes(box) &&
    contains(places.get(box)!, places.get(id)!) &&
    places.get(id)!.y >= places.get(box)!.y + BOX.header;
  return [...places].flatMap(([id, place]) =>
    [...places]
      .filter(
        ([other, rect]) => id < other && overlap(place, rect) && !liesIn(id, other) && !liesIn(other, id),
      )
      .map(([other]) => `${id} overlaps ${other}`),
  );
}

function arrowFaultsIn({ places, routes }: Layout, nesting: Nesting) {
  const cards = [...places].filter(([, place]) => !isBox(place));
  return nesting.arrows.flatMap(({ id, from, to }) => {
    const { points } = routes.get(id)!;
    const isAt = (point, end) => overlap({ ...point, width: 0, height: 0 }, places.get(end)!, 2);
    const crossed = cards.filter(([, card]) => segmentsOf(points).some((part) => overlap(part, card, -1)));
    return [
      ...crossed.map(([card]) => `${id} passes under ${card}`),
      ...(isAt(points[0], from) && isAt(points.at(-1), to) ? [] : [`${id} misses an end`]),
    ];
  });
}

describe('a layout', () => {
  it.each([
    ['a small view', shapes(1, 24), 25],
    ['a large one', shapes(320, 340), 3],
  ])('of %s has each part in its box, and nothing under a card', async (_, shape, numRuns) => {
    const property = fc.asyncProperty(shape, async (one) => {
      const nesting = nestingOf(one);
      const layout = await layOut(nesting, ROOM);
      expect(covers({ nesting, layout }, nesting)).toBe(true);
      expect([...nesting.nodes.values()].filter((node) => isOutsideItsBox(layout, node))).toEqual([]);
      expect([...overlapsIn(layout, nesting), ...arrowFaultsIn(layout, nesting)]).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns });
  });

  it('turns a hub whose spokes would not fit side by side', async () => {
    const spokes = times(15, (n) => `s${n}`);
    const nesting = nested(
      ['hub', ...spokes],
      spokes.map((spoke) => `${spoke}>hub`),
    );
    expect((await layOut(nesting, ROOM)).width).toBeLessThan(3 * CARD.width);
    expect((await layOut(nesting, { ...ROOM, width: 5000 })).width).toBeGreaterThan(15 * CARD.width);
  });

  it.each([380, 550, 750])('keeps the steps of a plan in order and within %i px', async (width) => {
    const middle = times(7, (n) => `m${n}`);
    const links = middle.flatMap((step) => [`first>${step}`, `${step}>last`]);
    const nesting = nested(['last', ...middle, 'first'], links, 'goes-before');
    const layout = await layOut(nesting, { ...ROOM, width });
    const topOf = (id) => layout.places.get(id)!.y;
    expect(layout.width).toBeLessThanOrEqual(width);
    expect(nesting.arrows.filter(({ from, to }) => topOf(from) >= topOf(to))).toEqual([]);
    expect([...overlapsIn(layout, nesting), ...arrowFaultsIn(layout, nesting)]).toEqual([]);
  });

  it('fills the room beside a tall island before it grows', async () => {
    const chain = ['a>b', 'b>c', 'c>d'];
    const alone = await layOut(nested([...'abcd'], chain), ROOM);
    expect((await layOut(nested([...'abcdefghij'], chain), ROOM)).height).toBe(alone.height);
  });

  it('keeps the order of a sorted view, whatever its arrows', async () => {
    const nesting = nested([...'abcdef'], ['f>a', 'c>e']);
    const layout = await layOut(nesting, { ...ROOM, keepsOrder: true });
    const asRead = [...layout.places].sort(([, a], [, b]) => a.y - b.y || a.x - b.x);
    expect(asRead.map(([id]) => id).join('')).toBe('abcdef');
    expect(arrowFaultsIn(layout, nesting)).toEqual([]);
  });

  it.each([
    ['point at it', (spoke) => `${spoke}>hub`],
    ['are pointed at', (spoke) => `hub>${spoke}`],
  ])('as an outline has a hub first, with its spokes in one column, if they %s', (_, link) => {
    const spokes = times(200, (n) => `s${n}`);
    const level = nested([...spokes, 'hub'], spokes.map(link)).levelIn(undefined);
    const { places, width } = layOutAsOutline({ ...level, sizeOf: () => CARD });
    expect(places.get('hub')).toMatchObject({ x: 0, y: 0 });
    expect(width).toBeLessThan(3 * CARD.width);
  });
});

describe('a drawing that gains something', () => {
  async function amended(before: Nesting, after: Nesting, room = ROOM) {
    const earlier = await layOut(before, room);
    return { earlier, layout: await amend({ nesting: before, layout: earlier }, after, room) };
  }

  it('moves nothing, and puts no card on another', async () => {
    const property = fc.asyncProperty(
      shapes(12, 24),
      fc.integer({ min: 1, max: 6 }),
      async (shape, added) => {
        const [before, after] = [nestingOf(shape, shape.parents.length - added), nestingOf(shape)];
        const { earlier, layout } = await amended(before, after);
        expect(covers({ nesting: after, layout }, after)).toBe(true);
        expect(overlapsIn(layout, after)).toEqual([]);
        for (const [id, { x, y }] of earlier.places) {
          // A card that gains its first part becomes a box, which may need room elsewhere.
          if (before.isOpen(id) === after.isOpen(id))
            expect(layout.places.get(id), id).toMatchObject({ x, y });
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('grows a box for a new part if there is room, and else sets the part beside it', async () => {
    const isOutside = async (others: string[]) => {
      const after = nested(['box', 'box/a', 'box/new', ...others]);
      const { layout } = await amended(nested(['box', 'box/a', ...others]), after, { ...ROOM, width: 300 });
      return isOutsideItsBox(layout, after.nodes.get('new')!);
    };
    expect([await isOutside([]), await isOutside(['below'])]).toEqual([false, true]);
  });

  it('puts a newcomer in the first gap', async () => {
    const { earlier, layout } = await amended(nested([...'abc']), nested([...'acd']));
    expect(earlier.places.get('b')).toMatchObject(layout.places.get('d')!);
  });
});

it('a new arrow goes around what is in its way', () => {
  const [from, between, to] = [0, 300, 600].map((x) => ({ x, y: 0, ...CARD }));
  expect(routeBetween(from, to, [])).toHaveLength(2);
  expect(segmentsOf(routeBetween(from, to, [between])).filter((part) => overlap(part, between))).toEqual([]);
});

it('leaves room for the arrowhead between a label and the card', async () => {
  // As Chromium draws "manages", with its padding.
  const [labelWidth, arrowhead] = [60, 10];
  const nesting = nested(['release', 'a', 'b'], ['release>a', 'release>b'], 'manages');
  const { places, routes } = await layOut(nesting, { ...ROOM, direction: 'RIGHT' });
  const labelEnd = routes.get(nesting.arrows[0]!.id)!.label!.x + labelWidth / 2;
  expect(places.get('a')!.x - labelEnd).toBeGreaterThanOrEqual(arrowhead);
});
