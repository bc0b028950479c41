import { ControllerFinder } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { typeKey } from '@/lib/model/ref';
import { conditionOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { externalOf } from '@/lib/plan/external';
import type { External, Step } from '@/lib/plan/plan';

const DOUBTS = {
  unwatched: 'Its object went while Teardown was not watching.',
  unfinalized: 'Its object had no finalizer, so no provider was asked to delete it.',
  failing:
    'Its object went while its provider was failing to delete it, as happens when the finalizer is removed by hand.',
  unasked:
    'Its object went before its provider was seen to delete it. Either the finalizer was removed by hand, or it did not exist.',
  providerDown:
    'Its object went while its provider was not running, so nothing confirmed that its deletion finished.',
  orphanedLate: 'It was orphaned after its provider had already asked for its deletion.',
  unreclaimed: 'Its PersistentVolume went before its provisioner was seen to reclaim it.',
  noLongerRetained: 'Its volume was to be kept, but its reclaim policy was changed to Delete.',
};

/**
 * Finds what became of each cloud resource and disk, from its object as that was when it went.
 * The API server does not store the write that removes the last finalizer. Its DELETED event carries the version
 * before, finalizer included, and so never says who removed that. The controller's last report has to tell.
 */
export class Fates {
  readonly close: () => void;
  private readonly lastSeen = new Map<string, Resource>();
  private controllers?: { version: number; finder: ControllerFinder };

  constructor(
    private readonly graph: Graph,
    steps: readonly Step[],
  ) {
    const watched = new Set(steps.filter(({ external }) => external).map(({ ref }) => ref.uid));
    this.close = graph.onDeleted((last) => {
      if (watched.has(last.ref.uid)) this.lastSeen.set(last.ref.uid, last);
    });
  }

  /** For a step whose object is gone. */
  final({ ref, external }: Step): External | undefined {
    if (!external) return undefined;
    const last = this.lastSeen.get(ref.uid);
    if (!last) return { name: external.name, fate: 'unknown', why: DOUBTS.unwatched };
    const byPolicy = externalOf(this.graph, last) ?? external;
    const why = last.role === 'managed' ? this.doubtOfManaged(last, byPolicy) : this.doubtOfDisk(last);
    return why ? { name: byPolicy.name, fate: 'unknown', why } : byPolicy;
  }

  /** For a step whose object is still there. A change towards destruction is drift, and is never adopted. */
  newlyKept({ external }: Step, resource: Resource): External | undefined {
    if (external?.fate !== 'destroyed') return undefined;
    const now = externalOf(this.graph, resource);
    return now?.fate === 'kept' ? now : undefined;
  }

  private doubtOfManaged(last: Resource, { fate }: External): string | undefined {
    const isFailing = conditionOf(last, 'Synced')?.status === 'False' || last.traits.error !== undefined;
    const wasAsked = !isFailing && conditionOf(last, 'Ready')?.reason === 'Deleting';
    if (fate === 'kept') return wasAsked ? DOUBTS.orphanedLate : undefined;
    const wasHeld = finalizersOf(last).some((one) => one === last.traits.external?.finalizer);
    if (wasAsked) return wasHeld && this.isProviderDown(last) ? DOUBTS.providerDown : undefined;
    if (!wasHeld && !isTerminating(last)) return DOUBTS.unfinalized;
    return last.traits.error === undefined ? DOUBTS.unasked : DOUBTS.failing;
  }

  /** A provisioner deletes a disk once its volume is Released. A volume that is kept shows on its claim. */
  private doubtOfDisk({ ref, spec, status }: Resource): string | undefined {
    if (typeKey(ref) === 'PersistentVolume') {
      const isDue = spec?.persistentVolumeReclaimPolicy === 'Delete';
      return isDue && status?.phase !== 'Released' ? DOUBTS.unreclaimed : undefined;
    }
    const name = spec?.volumeName ?? '';
    const volume = this.graph.find({ apiVersion: 'v1', kind: 'PersistentVolume', name });
    return volume?.spec?.persistentVolumeReclaimPolicy === 'Delete' ? DOUBTS.noLongerRetained : undefined;
  }

  private isProviderDown(managed: Resource): boolean {
    const { version } = this.graph;
    if (this.controllers?.version !== version)
      this.controllers = { version, finder: new ControllerFinder(this.graph) };
    const { state, certainty } = this.controllers.finder.of(
      managed,
      managed.traits.external?.finalizer ?? '',
    );
    return certainty === 'certain' && (state === 'down' || state === 'gone');
  }
}
