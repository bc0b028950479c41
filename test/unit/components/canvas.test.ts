import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { amend } from '@/components/graph/canvas/amend';
import { CARD, covers, type Layout } from '@/components/graph/canvas/geometry';
import { cardTowards, firstCard } from '@/components/graph/canvas/neighbours';
import { layOutAsOutline } from '@/components/graph/canvas/outline';
import { pack } from '@/components/graph/canvas/pack';
import { islandsOf } from '@/lib/view/paths';
import { Scene } from '@/lib/view/scene';
import type { View } from '@/lib/view/view';

const GAP = 28;

function viewOf(ids: string[], links: string[][] = []) {
  const scene = new Scene();
  for (const id of [...ids, ...links.flat()])
    scene.add({ id, type: 'resource', kind: 'Pod', name: id, state: 'present' });
  for (const [from, to] of links) scene.link(from, 'uses', to);
  return scene.toView();
}

const packed = (view: View, width = 1000) => pack(islandsOf(view).map(layOutAsOutline), width, GAP);

function amended(earlier: Layout, view: View) {
  const kept = islandsOf(view).filter((island) => covers(earlier, island));
  const changed = islandsOf(view).filter((island) => !covers(earlier, island));
  return { kept, layout: amend(earlier, kept, changed.map(layOutAsOutline), GAP) };
}

describe('a drawing that gains something', () => {
  it('moves no other island, and puts no card on another', () => {
    const id = fc.nat(30).map(String);
    const view = fc.tuple(fc.array(id, { maxLength: 20 }), fc.array(fc.tuple(id, id), { maxLength: 8 }));
    const property = fc.property(view, view, ([ids, links], [moreIds, moreLinks]) => {
      const earlier = packed(viewOf(ids, links));
      const grown = viewOf([...ids.slice(1), ...moreIds], [...links.slice(1), ...moreLinks]);
      const { kept, layout } = amended(earlier, grown);
      expect(covers(layout, grown)).toBe(true);
      for (const { id } of kept.flatMap(({ nodes }) => nodes))
        expect(layout.places.get(id)).toEqual(earlier.places.get(id));
      const places = [...layout.places.values()];
      const overlapping = places.filter((a) =>
        places.some((b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height),
      );
      expect(overlapping).toEqual([]);
    });
    fc.assert(property);
  });

  it('leaves a card where it was while there is room for what now hangs from it', () => {
    const earlier = packed(viewOf(['a', 'b', 'c']), CARD.width);
    const { layout } = amended(earlier, viewOf(['a', 'c'], [['b', 'finalizer']]));
    expect(layout.places.get('b')).toEqual(earlier.places.get('b'));
  });

  it('puts a newcomer in the first gap', () => {
    const earlier = packed(viewOf(['a', 'b', 'c']));
    const { layout } = amended(earlier, viewOf(['a', 'c', 'd']));
    expect(layout.places.get('d')).toEqual(earlier.places.get('b'));
  });
});

it('the arrow keys go to the card straight ahead, and stop at the edge', () => {
  const { places } = packed(viewOf(['a', 'b', 'c', 'd']), 2 * CARD.width + GAP);
  const from = (id: string, x: number, y: number) => cardTowards(places, places.get(id)!, { x, y });
  expect([firstCard(places), from('a', 1, 0), from('b', 0, 1), from('d', -1, 0), from('a', 0, -1)]).toEqual([
    'a',
    'b',
    'd',
    'c',
    undefined,
  ]);
});
