import type { Person } from '@/lib/model/person';
import type { ClusterSource } from './source';

/** The same graph, with every request made as the person. With none, it is the source's own identity that acts. */
export function actingAs(source: ClusterSource, person: Person | undefined): ClusterSource {
  if (!person) return source;
  return {
    identity: { ...source.identity, user: person.user },
    cluster: source.cluster.as(person),
    graph: source.graph,
    watchHealth: source.watchHealth,
    clock: source.clock,
    synced: source.synced,
    get isSynced() {
      return source.isSynced;
    },
    subscribe: (listener) => source.subscribe(listener),
    close: () => undefined,
  };
}
