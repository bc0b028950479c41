import type { Graph } from '@/lib/graph/graph';
import { isKept } from '@/lib/graph/keep-switches';
import { objectsFrom, objectsTo } from '@/lib/graph/neighbours';
import { list, msg } from '@/lib/model/message';
import type { Resource } from '@/lib/model/resource';
import { externalOf } from '../external';
import type { Warning } from '../plan';
import type { Reach } from '../reach';

/** A policy keeps a database from its own controller, but not from the deletion of its server. */
export function keptInsideDestroyed(graph: Graph, reach: Reach): Warning[] {
  const isDestroyed = (resource: Resource): boolean =>
    resource.traits.external !== undefined && externalOf(graph, resource)?.fate === 'destroyed';
  return reach.members
    .filter((member) => member.traits.external && isKept(graph, member))
    .flatMap((kept): Warning[] => {
      const doomed = [...objectsFrom(graph, kept, 'refers-to'), ...objectsTo(graph, kept, 'owns')]
        .filter((other) => reach.has(other.ref.uid) && isDestroyed(other))
        .map(({ ref }) => ref);
      if (doomed.length === 0) return [];
      return [
        {
          code: 'kept-inside-destroyed',
          message: msg`${kept.ref} is to be kept, but it depends on ${list(doomed)}, which this plan destroys. The cloud may delete it too, break it, or refuse.`,
          hint: msg`To be sure of keeping it, set ${list(doomed)} to be kept as well.`,
          subject: kept.ref,
          cause: doomed[0],
        },
      ];
    });
}
