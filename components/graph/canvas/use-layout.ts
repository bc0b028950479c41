import { startTransition, useEffect, useEffectEvent, useState, type RefObject } from 'react';
import { messageOf } from '@/lib/model/problem';
import type { View } from '@/lib/view/view';
import { covers, type Direction, type Layout } from './geometry';
import { layOut } from './layout';
import { widthThatFits } from './viewport';

/**
 * Lays out only what has no place yet. So a change of state moves nothing, and neither does an object coming or
 * going. A new `edition` is laid out afresh.
 */
export function useLayout(
  view: View,
  direction: Direction,
  edition: string,
  area: RefObject<HTMLElement | null>,
): Layout | undefined {
  const [made, setMade] = useState<{ layout: Layout; edition: string }>();
  const [failure, setFailure] = useState<string>();
  const current = made?.edition === edition ? made.layout : undefined;
  const isOutdated = !current || !covers(current, view);

  const layOutLatest = useEffectEvent(async () => {
    const width = widthThatFits(area.current?.clientWidth ?? 0);
    return { layout: await layOut(view, direction, width, current), edition };
  });

  // Changes that arrive meanwhile start no second layout: they wait for this one, and are then taken together.
  useEffect(() => {
    if (!isOutdated) return;
    let isWanted = true;
    layOutLatest().then(
      // As a transition, hundreds of cards are made in short turns, and the page answers meanwhile.
      (next) => isWanted && startTransition(() => setMade(next)),
      (error: unknown) => setFailure(messageOf(error)),
    );
    return () => {
      isWanted = false;
    };
  }, [isOutdated, made]);

  if (failure !== undefined) throw new Error(`The graph could not be laid out. ${failure}`);
  return made?.layout;
}
