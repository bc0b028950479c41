import { useEffect, useEffectEvent, useState, type RefObject } from 'react';
import { messageOf } from '@/lib/model/problem';
import type { View } from '@/lib/view/view';
import type { Direction, Layout } from './geometry';
import { layOut } from './layout';
import { widthThatFits } from './viewport';

/**
 * Lays a view out again only when it has something with no place yet.
 * So a change of state moves nothing, and neither does an object going away.
 */
export function useLayout(
  view: View,
  direction: Direction,
  area: RefObject<HTMLElement | null>,
): Layout | undefined {
  const [layout, setLayout] = useState<Layout>();
  const [failure, setFailure] = useState<string>();
  const isOutdated = !layout || !covers(layout, view);

  const layOutLatest = useEffectEvent(() =>
    layOut(view, direction, widthThatFits(area.current?.clientWidth ?? 0)),
  );

  // Changes that arrive meanwhile start no second layout: they wait for this one, and are then taken together.
  useEffect(() => {
    if (!isOutdated) return;
    let isWanted = true;
    layOutLatest().then(
      (next) => isWanted && setLayout(next),
      (error: unknown) => setFailure(messageOf(error)),
    );
    return () => {
      isWanted = false;
    };
  }, [isOutdated, layout]);

  if (failure !== undefined) throw new Error(`The graph could not be laid out. ${failure}`);
  return layout;
}

function covers({ places, routes }: Layout, { nodes, edges }: View): boolean {
  return nodes.every(({ id }) => places.has(id)) && edges.every(({ id }) => routes.has(id));
}
