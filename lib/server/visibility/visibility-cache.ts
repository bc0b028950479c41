import { LRUCache } from 'lru-cache';
import { resultOf } from '@/lib/cluster/in-slices';
import type { Person } from '@/lib/model/person';
import { those } from '@/lib/model/work';
import type { ClusterSource, Source } from '@/lib/source/source';
import { NameIndex } from './name-index';
import { Rights } from './rights';
import { VisibleGraph } from './visible-graph';
import { FULL_VISIBILITY, grant, type Scope, type Visibility } from './visibility';
import { findingRefs, Redactor } from './redactor';

const MOST_VIEWS = 100;

/** Filters one source for one person. Each call goes by their rights at that time. */
export interface SourceFilter {
  /** The same object for all who see the same, so that they can share work. */
  visibleSource(): Promise<Source>;
  /** For this value, whose Refs may be of objects that are not in the graph. */
  redactor(value?: unknown): Promise<Redactor>;
  mayDelete(scope: Scope): Promise<boolean>;
}

export function unfiltered(source: Source): SourceFilter {
  const redactor = new Redactor(FULL_VISIBILITY, { scopesNaming: () => [] }, source.graph.catalog);
  return {
    visibleSource: () => Promise.resolve(source),
    redactor: () => Promise.resolve(redactor),
    mayDelete: () => Promise.resolve(true),
  };
}

interface SourceCache {
  nameIndex: NameIndex;
  views: LRUCache<string, Source>;
}

/** What the server remembers of who may see what. */
export class VisibilityCache {
  private readonly rightsByCluster = new WeakMap<Source, Rights>();
  private readonly cacheBySource = new WeakMap<Source, SourceCache>();

  /** The authority is the cluster whose RBAC decides. */
  filterFor(person: Person, source: Source, authority: ClusterSource): SourceFilter {
    const rights = this.rightsByCluster.get(authority) ?? new Rights(authority);
    this.rightsByCluster.set(authority, rights);
    const { nameIndex, views } = this.cacheOf(source);
    const visibilityOfGraph = (): Promise<Visibility> =>
      rights.visibilityOf(person, nameIndex.update().scopes);
    return {
      async visibleSource() {
        const visibility = await visibilityOfGraph();
        if (!visibility.isPartial) return source;
        const view = views.get(visibility.key) ?? viewOf(source, nameIndex, visibility);
        views.set(visibility.key, view);
        return view;
      },
      mayDelete: (scope) => rights.mayDelete(person, scope),
      async redactor(value) {
        const known = await visibilityOfGraph();
        const pace = { clock: source.clock };
        const refs = known.isPartial ? await resultOf(findingRefs(value), pace) : [];
        const unknown = await resultOf(
          those(refs, (ref) => !known.allows(ref)),
          pace,
        );
        const others = new Map(unknown.map((ref) => [grant.scope(ref), ref]));
        const visibility =
          others.size > 0 ? known.with(await rights.visibilityOf(person, [...others.values()])) : known;
        return new Redactor(visibility, nameIndex.update(), source.graph.catalog, refs);
      },
    };
  }

  private cacheOf(source: Source): SourceCache {
    const cache = this.cacheBySource.get(source) ?? {
      nameIndex: new NameIndex(source),
      views: new LRUCache<string, Source>({ max: MOST_VIEWS }),
    };
    this.cacheBySource.set(source, cache);
    return cache;
  }
}

/** It has no `cluster`, so nothing can be read or changed through it as the server. */
function viewOf(source: Source, nameIndex: NameIndex, visibility: Visibility): Source {
  const freshGraph = (): VisibleGraph =>
    new VisibleGraph(source.graph, new Redactor(visibility, nameIndex, source.graph.catalog));
  let graph = freshGraph();
  let known = { addedNames: nameIndex.addedNames, count: nameIndex.addedNames.length };
  return {
    identity: source.identity,
    clock: source.clock,
    synced: source.synced,
    get isSynced() {
      return source.isSynced;
    },
    get graph() {
      // Each object is redacted once, unless a new object has a name that was let through before.
      const { addedNames } = nameIndex.update();
      if (!graph.redact.stillHolds(addedNames.slice(addedNames === known.addedNames ? known.count : 0)))
        graph = freshGraph();
      known = { addedNames, count: addedNames.length };
      return graph;
    },
    subscribe: (listener) => source.subscribe(listener),
    close: () => undefined,
  };
}
