import type { KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import { FINALIZER } from '../crossplane/names';
import { isFinalizedByTool } from '../gitops/tools';
import { controlLoop, type Tools } from '../memory/controllers/loop';
import { CRD_FINALIZER, VOLUME_CLAIM_FINALIZER, VOLUME_FINALIZER } from '../memory/lifecycle';
import { finalizersOf, FOREGROUND_FINALIZER, isTerminating, ORPHAN_FINALIZER, uidOf } from '../objects';
import { OPERATOR_PACE, RECHECK } from '../operators/installed';
import { lossOf } from '../operators/operator';
import type { ObjectIndex } from '../runtime/object-index';
import { isReferredTo, operatorKey, type Copy } from './copy';

const REFERRED_BY = 'kubernetes.crossplane.io/referred-by-object-';

const SIMULATED = new Set([
  ...Object.values(FINALIZER),
  FOREGROUND_FINALIZER,
  ORPHAN_FINALIZER,
  CRD_FINALIZER,
  VOLUME_CLAIM_FINALIZER,
  VOLUME_FINALIZER,
]);

/** It is one of Kubernetes' or Crossplane's, whose controllers are played in full. */
export function isSimulated(finalizer: string): boolean {
  return SIMULATED.has(finalizer) || finalizer.startsWith(REFERRED_BY);
}

/** The finalizers that are released without a look at their controller, because none was found. */
export function unrehearsedOn({ operators }: Copy, object: KubeObject): string[] {
  return finalizersOf(object).filter(
    (finalizer) =>
      operators?.[operatorKey(object, finalizer)]?.length === 0 && !isFinalizedByTool(object, finalizer),
  );
}

/** What an object's controller has lost, so that one of these finalizers stays. */
export function lossFor(
  { operators }: Copy,
  objects: ObjectIndex,
  object: KubeObject,
  finalizers = finalizersOf(object),
): Ref | undefined {
  return finalizers.flatMap((one) => lossOf(operators?.[operatorKey(object, one)] ?? [], objects) ?? [])[0];
}

function holdersOf(object: KubeObject): string[] {
  return finalizersOf(object)
    .filter((finalizer) => finalizer.startsWith(REFERRED_BY))
    .map((finalizer) => finalizer.slice(REFERRED_BY.length));
}

/**
 * Plays every controller that is not simulated, by letting go for as long as it runs and the cloud agrees. A finalizer
 * that names its holder waits for it.
 */
export function releaseUnknownFinalizers(tools: Tools, copy: Copy): void {
  const { store } = tools.server;
  const heldBy = store.indexBy(holdersOf);
  const oursOn = (object: KubeObject): string[] =>
    finalizersOf(object).filter((one) => !SIMULATED.has(one) && !isFinalizedByTool(object, one));
  const isReleasable = (object: KubeObject, finalizer: string): boolean =>
    finalizer.startsWith(REFERRED_BY)
      ? !store.byUid(finalizer.slice(REFERRED_BY.length))
      : !lossFor(copy, store, object, [finalizer]) && !isReferredTo(copy, store, object);

  const release = controlLoop(tools, OPERATOR_PACE, async (draft) => {
    for (const finalizer of oursOn(draft.object))
      if (isReleasable(draft.object, finalizer)) await draft.removeFinalizer(finalizer);
    return oursOn(draft.object).length > 0 ? RECHECK : undefined;
  });
  store.onChange(({ after, object }) => {
    if (!after) heldBy(uidOf(object)).filter(isTerminating).forEach(release);
    else if (isTerminating(after) && oursOn(after).length > 0) release(after);
  });
}
