import type { Graph } from '@/lib/graph/graph';
import { cascades } from '@/lib/graph/managers';
import { listingOf } from '@/lib/model/manager';
import type { Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Reach } from './reach';

/** What the plan's managers list and would prune, but that could not be read. */
export function unseenPruning(graph: Graph, reach: Reach): (readonly [manager: Resource, object: Ref])[] {
  return reach.managers
    .filter((member) => listingOf(member).size > 0 && cascades(member))
    .flatMap((manager) =>
      [...listingOf(manager).values()]
        .filter(({ ref }) => graph.resolve(ref).presence === 'unknown')
        .map(({ ref }) => [manager, ref] as const),
    );
}
