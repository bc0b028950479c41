import type { Edge, End } from '@/lib/graph/edge';
import type { Graph } from '@/lib/graph/graph';
import type { Need } from '@/lib/graph/need';
import { isBuiltIn } from '@/lib/model/kind';
import type { Resource } from '@/lib/model/resource';

/** These join two things. One uses the entries of what it joins, as a subnet's association uses a table's routes. */
const LINK = /(Attachment|Association|Assignment|Binding|Member|Membership)$/;
/** These are entries in the thing that they are attached to. */
const ENTRY =
  /(Route|Rule|Firewall|Permission|Grant|AccessControl|(Role|Bucket|Queue|Topic|Key|IAM|Access)Policy)$/;

/**
 * Nothing refers to an attachment, yet it serves whoever uses the thing that it is attached to. Only the name of its kind
 * says that it is one, so these needs are guesses.
 */
export function usersOfAttachment(graph: Graph, needed: Resource, outgoing: readonly Edge[]): Need[] {
  const rank = rankOf(needed.kind);
  if (rank === 0) return [];
  const targets = referredIn(outgoing).filter(({ ref }) => !isBuiltIn(ref));
  if (targets.length === 0) return [];
  // What its targets refer to in turn, such as a resource group, only holds them.
  const beyond = referredFrom(graph, targets);
  const users = targets
    .filter(({ id }) => !beyond.has(id))
    .flatMap(({ id }) => graph.edgesTo(id, 'refers-to'))
    .map(({ from }) => from)
    .filter(
      ({ id, ref }) => rankOf(ref.kind) < rank && !beyond.has(id) && !targets.some((one) => one.id === id),
    )
    .filter(({ id }) => !referredFrom(graph, [{ id }]).has(needed.ref.uid) && !isComposite(graph, id));
  return [...new Map(users.map((user) => [user.id, user])).values()].map((user) => ({
    user,
    needed,
    reason: 'relies-on',
    inferred: true,
  }));
}

/** What has a lower rank may rely on what has a higher one. */
function rankOf(kind: string): number {
  if (LINK.test(kind)) return 1;
  return ENTRY.test(kind) ? 2 : 0;
}

/** An XR only passes IDs on to its parts, of which the attachment may be one. */
function isComposite(graph: Graph, id: string): boolean {
  return graph.get(id)?.role === 'composite';
}

function referredIn(edges: readonly Edge[]): End[] {
  return edges.filter(({ relation }) => relation === 'refers-to').map(({ to }) => to);
}

/** The ids of all that these refer to, at any depth. */
function referredFrom(graph: Graph, starts: readonly Pick<End, 'id'>[]): Set<string> {
  const next = (id: string): string[] => referredIn(graph.edgesFrom(id)).map((end) => end.id);
  const found = new Set(starts.flatMap(({ id }) => next(id)));
  for (const id of found) for (const further of next(id)) found.add(further);
  return found;
}
