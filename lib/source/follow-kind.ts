import { isApiError } from '@/lib/cluster/api-error';
import type { Cluster, KindObserver } from '@/lib/cluster/cluster';
import type { WatchHealth } from '@/lib/cluster/watch-health';
import { aliasesOfType, removeServed, upsertServed } from '@/lib/graph/aliases';
import { hasBeenRead, type ReadState } from '@/lib/graph/catalog';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { Kind } from '@/lib/model/kind';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { nameKey, typeKey } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import { reuseUnchanged } from '@/lib/model/reuse-unchanged';
import { EVERYWHERE } from './rights';
import { needsOnlyMetadata } from './what-to-read';
import { withoutLocks } from './without-locks';

/** How one kind is being read in one place. */
export interface Reading {
  state: ReadState;
  reason?: string;
  /** The HTTP status of the latest error, and how many times in a row it came. */
  refusal?: { status: number; times: number };
  stop(): void;
}

interface ReadingOptions {
  /** A namespace, or `EVERYWHERE`. */
  place: string;
  wasRead: boolean;
  watchHealth: WatchHealth;
  /** Objects have changed, or another page of a list has arrived. */
  onProgress: () => void;
  onState: (reading: Reading) => void;
}

export function heldIn(graph: Graph, kind: Kind, place: string): Resource[] {
  const held = graph.all(by.type(typeKey(kind)));
  return place === EVERYWHERE ? held : held.filter(({ ref }) => ref.namespace === place);
}

/** Keeps one kind's part of the graph current, in one place. */
export function followKind(cluster: Cluster, graph: Graph, kind: Kind, options: ReadingOptions): Reading {
  const { place, wasRead, watchHealth, onProgress, onState } = options;
  const controller = new AbortController();
  const reading: Reading = { state: wasRead ? 'stale' : 'loading', stop: () => controller.abort() };
  const report = (state: ReadState, reason?: string, refusal?: Reading['refusal']): void =>
    onState(Object.assign(reading, { state, reason, refusal }));
  let listed: Resource[] = [];
  let previous: Resource | undefined;

  /**
   * Most updates change only a status, and objects of one kind have much in common. Whole new copies would take more
   * of the heap, and scatter a large graph over it.
   */
  function latestOf(object: KubeObject): Resource {
    const resource = graph.ecosystems.toResource(object, kind);
    previous = reuseUnchanged(graph.get(resource.ref.uid) ?? previous, resource);
    return previous;
  }

  const observer: Required<KindObserver> = {
    beginList() {
      listed = [];
      return (objects) => {
        for (const object of objects) listed.push(latestOf(object));
        onProgress();
      };
    },
    replace(objects) {
      const resources = [...listed.splice(0), ...objects.map(latestOf)];
      const uids = new Map(resources.map(({ ref }) => [nameKey(ref), ref.uid]));
      const aliases = aliasesOfType(graph, kind).filter(
        ({ ref }) => place === EVERYWHERE || ref.namespace === place,
      );
      for (const { ref } of [...heldIn(graph, kind, place), ...aliases])
        if (uids.get(nameKey(ref)) !== ref.uid) removeServed(graph, ref, (uid) => graph.remove(uid));
      for (const resource of resources)
        if (graph.get(resource.ref.uid) !== resource) upsertServed(graph, resource);
      report('read');
    },
    resume: () => report('read'),
    upsert(object) {
      upsertServed(graph, latestOf(object));
      onProgress();
    },
    remove(object) {
      removeServed(graph, refOf(object), (uid) => graph.removeDeleted(uid));
      onProgress();
    },
    fail(error) {
      listed = [];
      const earlier = isApiError(error, reading.refusal?.status) ? (reading.refusal?.times ?? 0) : 0;
      const refusal = isApiError(error) ? { status: error.status, times: earlier + 1 } : undefined;
      // The objects stay in the graph, because a broken watch must never look like their deletion.
      report(hasBeenRead(reading.state) ? 'stale' : 'unread', error.message, refusal);
    },
  };

  cluster.follow(kind, withoutLocks(observer), {
    signal: controller.signal,
    metadataOnly: needsOnlyMetadata(kind, graph.ecosystems),
    namespace: place === EVERYWHERE ? undefined : place,
    watchHealth,
  });
  return reading;
}
