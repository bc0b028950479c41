import { islandsOf } from '@/lib/view/paths';
import type { View } from '@/lib/view/view';
import { amend } from './amend';
import { layOutWithElk } from './elk-layout';
import { covers, type Direction, type Layout } from './geometry';
import { layOutAsOutline } from './outline';
import { pack } from './pack';

/** Beyond this ELK takes seconds, and makes layers so long that no card is in sight of its neighbours. */
const MOST_CARDS_IN_LAYERS = 150;
const BETWEEN_ISLANDS = 28;

/** With more, finding room for each is slow, and little would be left where it was. */
const MOST_ISLANDS_AMENDED = 20;

/** Each island is laid out by itself. Those that an `earlier` layout covers stay where they are. */
export async function layOut(
  view: View,
  direction: Direction,
  wantedWidth: number,
  earlier?: Layout,
): Promise<Layout> {
  const isLarge = view.nodes.length > MOST_CARDS_IN_LAYERS;
  const layOutIsland = async (island: View): Promise<Layout> =>
    isLarge || island.edges.length === 0
      ? layOutAsOutline(island)
      : unlessTooWide(await layOutWithElk(island, direction), island, wantedWidth);
  const islands = islandsOf(view);
  const kept = islands.filter((island) => earlier && covers(earlier, island));
  const changed = islands.filter((island) => !kept.includes(island));
  return earlier && changed.length <= MOST_ISLANDS_AMENDED
    ? amend(earlier, kept, await Promise.all(changed.map(layOutIsland)), BETWEEN_ISLANDS)
    : pack(await Promise.all(islands.map(layOutIsland)), wantedWidth, BETWEEN_ISLANDS);
}

/** In layers, a tree with many leaves has its trunk far out of sight. The steps of a plan keep their order downwards. */
export function unlessTooWide(layers: Layout, island: View, wantedWidth: number): Layout {
  const { nodes, edges } = island;
  const isTree = edges.length === nodes.length - 1;
  const isPlan = edges.some(({ relation }) => relation === 'goes-before');
  if (layers.width <= wantedWidth || !isTree || isPlan) return layers;
  const outline = layOutAsOutline(island);
  return outline.width < layers.width / 2 ? outline : layers;
}
