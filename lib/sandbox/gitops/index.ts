import { backOff, type Clock } from '@/lib/cluster/clock';
import type { Cluster } from '@/lib/cluster/cluster';
import { refOf, type KubeObject } from '@/lib/model/kube-object';
import { nameKey, type Ref } from '@/lib/model/ref';
import { ScopedClock } from '../clocks/scoped-clock';
import { mergePatch } from '../json';
import { isTerminating, nameRefOf, uidOf } from '../objects';
import { createAll } from '../platforms/apply';
import { ClusterCache } from '../runtime/cluster-cache';
import { Draft } from '../runtime/draft';
import { unlessGone, unlessPresent } from '../runtime/requests';
import { WorkQueue, type Next } from '../runtime/work-queue';
import { sourceOf, type Tool } from './tool';
import { toolFor } from './tools';

/** Real ones take from seconds to minutes. The sooner these heal, the harder they are to get past. */
const HEAL_MS = 50;
const RETRY_MS = { first: 100, longest: 30_000 };

export interface GitOpsOptions {
  /** For a copy, whose managers carry no source of their own. */
  copiedSource?: (manager: KubeObject) => KubeObject[];
  wasLeftOut?: (ref: Ref) => boolean;
  /** Whether a manager's controller still runs and has its rights. */
  isRunningFor?: (manager: KubeObject) => boolean;
}

/** Controllers that heal and prune as Argo CD, Flux and provider-kubernetes do, on any Cluster. */
export class GitOps {
  readonly ready: Promise<void>;
  private readonly cache: ClusterCache;
  private readonly queue: WorkQueue<Ref>;
  private readonly clock: ScopedClock;
  private readonly stopping = new AbortController();
  /** Each manager syncs once when it is new, whatever its policy. */
  private readonly synced = new Set<string>();

  constructor(
    private readonly cluster: Cluster,
    clock: Clock,
    private readonly options: GitOpsOptions = {},
  ) {
    this.clock = new ScopedClock(clock);
    this.cache = new ClusterCache(cluster, this.stopping.signal);
    const keyOf = (object: KubeObject): string => nameKey(nameRefOf(object));
    const managersOf = this.cache.indexBy((object) =>
      toolFor(object) ? this.sourceOf(object).map(keyOf) : [],
    );
    const wake = (manager: KubeObject): void => this.queue.add(keyOf(manager), nameRefOf(manager));
    this.cache.onChange(({ after, object }) => {
      if (after && toolFor(after)) wake(after);
      if (after && !toolFor(after)) return;
      for (const manager of managersOf(keyOf(object))) this.clock.after(HEAL_MS, () => wake(manager));
    });
    this.ready = this.cache.start();
    this.queue = new WorkQueue(clock, (ref, attempt) => this.work(ref, attempt), this.ready);
  }

  stop(): void {
    this.stopping.abort();
    this.queue.stop();
    this.clock.stop();
  }

  private sourceOf(manager: KubeObject): KubeObject[] {
    return sourceOf(manager) ?? this.options.copiedSource?.(manager) ?? [];
  }

  private async work(ref: Ref, attempt: number): Promise<Next> {
    const isDone = await this.reconcile(ref).catch(() => false);
    return isDone
      ? undefined
      : { afterMs: backOff(attempt, RETRY_MS.first, RETRY_MS.longest), isRetry: true };
  }

  private async reconcile(ref: Ref): Promise<boolean> {
    const manager = await this.cluster.get(ref);
    const tool = manager && toolFor(manager);
    if (!tool || tool.isSkipped?.(manager)) return true;
    if (this.options.isRunningFor?.(manager) === false) return false;
    const draft = new Draft({ cluster: this.cluster, clock: this.clock }, manager);
    if (isTerminating(manager)) return this.finalize(tool, draft);

    if (tool.finalizer) await draft.addFinalizer(tool.finalizer);
    const source = this.sourceOf(manager);
    const isNew = sourceOf(manager) !== undefined && !this.synced.has(uidOf(manager));
    if (isNew && tool.inventory) await draft.patch({ status: tool.inventory(source) }, 'status');
    const absent = (): KubeObject[] => source.filter((manifest) => !this.cache.get(nameRefOf(manifest)));
    try {
      for (const manifest of isNew || tool.heals(manager, absent) ? source : [])
        await this.apply(tool, manager, manifest);
      this.synced.add(uidOf(manager));
    } finally {
      await tool.answer?.(draft);
    }
    return true;
  }

  private async apply(tool: Tool, manager: KubeObject, manifest: KubeObject): Promise<void> {
    const live = await this.cluster.get(nameRefOf(manifest));
    if (!live) {
      const marked = mergePatch(manifest, { metadata: tool.marks(manager, manifest) }) as KubeObject;
      await unlessPresent(createAll(this.cluster, [marked]));
      return;
    }
    // Only edits to other managers are undone, since only those bear on a deletion.
    const correction = tool.correction?.(manager, manifest) ?? { spec: manifest.spec };
    if (toolFor(live) && mergePatch(live, correction) !== live)
      await this.cluster.patch(refOf(live), correction);
  }

  private async finalize(tool: Tool, draft: Draft): Promise<boolean> {
    const { cluster, cache, options } = this;
    const source = this.sourceOf(draft.object);
    const live = await Promise.all(source.map((manifest) => cluster.get(nameRefOf(manifest))));
    const manifests = new Map(live.map((object, index) => [object, source[index]]));
    return tool.finalize(draft, {
      live: live.filter((object) => object !== undefined),
      manifestOf: (object) => manifests.get(object),
      get: (ref) => cache.get(ref),
      exists: (ref) => cache.get(ref) !== undefined || options.wasLeftOut?.(ref) === true,
      async disown(objects) {
        const patch = { metadata: { ownerReferences: null } };
        await Promise.all(objects.map((object) => unlessGone(cluster.patch(refOf(object), patch))));
      },
      async remove(objects, propagation = 'Background') {
        const doomed = objects.filter((object) => !isTerminating(object));
        await Promise.all(doomed.map((object) => unlessGone(cluster.delete(refOf(object), propagation))));
      },
    });
  }
}
