import { islandsOf } from '@/lib/view/paths';
import type { View } from '@/lib/view/view';
import { layOutWithElk } from './elk-layout';
import type { Direction, Layout } from './geometry';
import { layOutAsOutline } from './outline';
import { pack } from './pack';

/** Beyond this ELK takes seconds, and makes layers so long that no card is in sight of its neighbours. */
const MOST_CARDS_IN_LAYERS = 150;
const BETWEEN_ISLANDS = 28;

/** Each island is laid out by itself. */
export async function layOut(view: View, direction: Direction, wantedWidth: number): Promise<Layout> {
  const isLarge = view.nodes.length > MOST_CARDS_IN_LAYERS;
  const islands = islandsOf(view).map(async (island) =>
    isLarge || island.edges.length === 0 ? layOutAsOutline(island) : layOutWithElk(island, direction),
  );
  return pack(await Promise.all(islands), wantedWidth, BETWEEN_ISLANDS);
}
