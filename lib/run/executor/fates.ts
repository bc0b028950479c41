import { Reports } from '@/lib/diagnose/evidence/reports';
import { ControllerFinder } from '@/lib/diagnose/finalizers/controller-finder';
import type { Graph } from '@/lib/graph/graph';
import { typeKey } from '@/lib/model/ref';
import { conditionOf, finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import { COLLECTOR_FINALIZERS } from '@/lib/plan/cleanup';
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
  neverFinalized: 'Its object was not seen to have a finalizer, so its controller may not have deleted it.',
  controllerDown:
    'Its object went while its controller was not running, so nothing confirmed that it was deleted.',
  controllerFailing:
    'The last that its controller reported was an error. Either a retry then succeeded, which leaves no record, or the finalizer was removed by hand.',
  controllerPaused: 'Its object went while it was paused, so its controller did not delete it.',
  keptLate: 'It was switched to be kept after the deletion of its object had begun.',
  unreclaimed: 'Its PersistentVolume went before its provisioner was seen to reclaim it.',
  noLongerRetained: 'Its volume was to be kept, but its reclaim policy was changed to Delete.',
};

/** Whether a run has given this as the reason for an unknown fate, as opposed to a plan. */
export function isDoubt(why: string): boolean {
  return Object.values(DOUBTS).includes(why);
}

/** The reason of a condition by which a controller reports progress, and no error. */
const GOING_WELL = /^(deleting|deleted|terminating|finalizing)$/i;

/**
 * Finds what became of each cloud resource and disk, from its object as that was when it went.
 * The API server does not store the write that removes the last finalizer. Its DELETED event carries the version
 * before, finalizer included, and so never says who removed that. The controller's last report has to tell.
 */
export class Fates {
  readonly close: () => void;
  private readonly lastSeen = new Map<string, { last: Resource; byPolicy?: External }>();
  private readonly heldAtStart = new Map<string, string[]>();
  private evidence?: { version: number; finder: ControllerFinder; reports: Reports };

  constructor(
    private readonly graph: Graph,
    steps: readonly Step[],
  ) {
    const watched = new Set(steps.filter(({ external }) => external).map(({ ref }) => ref.uid));
    for (const resource of [...watched].flatMap((uid) => graph.get(uid) ?? []))
      if (isOfOperator(resource)) this.heldAtStart.set(resource.ref.uid, cleanupFinalizersOf(resource));
    this.close = graph.onDeleted((last) => {
      if (!watched.has(last.ref.uid)) return;
      // Asked at once, because a Namespace that keeps it may be the next to go.
      this.lastSeen.set(last.ref.uid, {
        last,
        byPolicy: isOfOperator(last) ? externalOf(graph, last) : undefined,
      });
    });
  }

  /** For a step whose object is gone. */
  final({ ref, external }: Step): External | undefined {
    if (!external || external.fate === 'unknown') return external;
    const seen = this.lastSeen.get(ref.uid);
    if (!seen) return { name: external.name, fate: 'unknown', why: DOUBTS.unwatched };
    const last = seen.byPolicy ?? externalOf(this.graph, seen.last);
    const byPolicy = last && last.fate !== 'unknown' ? last : external;
    const why = this.doubtOf(seen.last, external, byPolicy);
    return why ? { name: byPolicy.name, fate: 'unknown', why } : byPolicy;
  }

  /** For a step whose object is still there. A change towards destruction is drift, and is never adopted. */
  newlyKept(graph: Graph, { external }: Step, resource: Resource): External | undefined {
    if (external?.fate !== 'destroyed') return undefined;
    // Neither an operator nor a provider with its own switch says whether it had already asked for the deletion.
    const isSilent = isOfOperator(resource) || resource.traits.external?.isKeptByProvider;
    if (isSilent && isTerminating(resource)) return undefined;
    const now = externalOf(graph, resource);
    return now?.fate === 'kept' ? now : undefined;
  }

  private doubtOf(last: Resource, planned: External, byPolicy: External): string | undefined {
    if (last.traits.external?.isKeptByProvider) return planned.fate === 'kept' ? undefined : DOUBTS.keptLate;
    if (last.role === 'managed') return this.doubtOfManaged(last, byPolicy);
    if (!isOfOperator(last)) return this.doubtOfDisk(last);
    if (byPolicy.fate !== 'kept')
      return last.traits.external?.keptOnlyIf ? DOUBTS.keptLate : this.doubtOfOperator(last);
    return planned.fate === 'kept' ? undefined : DOUBTS.keptLate;
  }

  /** An operator seldom reports success. It is believed unless something shows that it could not have done the work. */
  private doubtOfOperator(last: Resource): string | undefined {
    const finalizers = [...cleanupFinalizersOf(last), ...(this.heldAtStart.get(last.ref.uid) ?? [])];
    if (finalizers.length === 0) return DOUBTS.neverFinalized;
    if (last.traits.paused) return DOUBTS.controllerPaused;
    const { finder, reports } = this.currentEvidence();
    if (finalizers.some((one) => ['down', 'gone', 'not-found'].includes(finder.of(last, one).state)))
      return DOUBTS.controllerDown;
    const isFailing =
      last.traits.error !== undefined ||
      reports.complaintsAbout(last).some(({ reason }) => !GOING_WELL.test(reason));
    return isFailing ? DOUBTS.controllerFailing : undefined;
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
    const { state, certainty } = this.currentEvidence().finder.of(
      managed,
      managed.traits.external?.finalizer ?? '',
    );
    return certainty === 'certain' && (state === 'down' || state === 'gone');
  }

  private currentEvidence(): { finder: ControllerFinder; reports: Reports } {
    const { graph } = this;
    if (this.evidence?.version !== graph.version)
      this.evidence = {
        version: graph.version,
        finder: new ControllerFinder(graph),
        reports: new Reports(graph),
      };
    return this.evidence;
  }
}

/** Neither a managed resource nor a volume, so it is a rule that describes it. */
function isOfOperator(resource: Resource): boolean {
  return (
    resource.role !== 'managed' && !['PersistentVolume', 'PersistentVolumeClaim'].includes(typeKey(resource))
  );
}

/** The finalizers that may stand for the deletion of its external resource. */
function cleanupFinalizersOf(resource: Resource): string[] {
  const named = resource.traits.external?.finalizer;
  return named ? [named] : finalizersOf(resource).filter((one) => !COLLECTOR_FINALIZERS.includes(one));
}
