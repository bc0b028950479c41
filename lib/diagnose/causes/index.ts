import type { Graph } from '@/lib/graph/graph';
import { STAGES, type Cause, type CauseKnowledge, type Causes } from '../cause';
import { admissionRefused, admissionSuspected } from './admission-refused';
import { awaitedObject } from './awaited-object';
import { cleanupPodFailed } from './cleanup-pod-failed';
import {
  controllerDown,
  controllerNotFound,
  controllerUnseen,
  likelyControllerDown,
} from './controller-missing';
import { controllerUnable } from './controller-unable';
import { deadlock } from './deadlock';
import { deleteNotRetried } from './delete-not-retried';
import { collectorIdle, dependentsRecreated } from './foreground';
import {
  dependentForgotten,
  errorOutlivedController,
  finalizerByHand,
  finalizerInSpec,
  finalizerRenamed,
  namedDependentGone,
  vendorNotInDump,
  vendorUnseen,
} from './finalizer-abandoned';
import { finalizerPending } from './finalizer-pending';
import { heldByDependent } from './held-by-dependent';
import { heldByReferrer } from './held-by-referrer';
import { heldByStray } from './held-by-stray';
import { failedBefore, neverStarted } from './hopeless-cleanup';
import { knownSilence, unlessSilenceIsKnown } from './known-silence';
import { childOverlooked, controllerSilent, controllerUnknown } from './overlooked';
import { ownerGone } from './owner-gone';
import { ownershipConflict } from './ownership-conflict';
import { pausedByOthers, pauseSuspected } from './paused-by-others';
import {
  namedReferentMissing,
  prerequisiteMissing,
  referentMissing,
  referentUnseen,
  serverMissing,
} from './prerequisite-missing';
import { providerError, reportedError, staleError } from './reported-error';
import { serverDown } from './server-down';
import { siblingsFailing } from './siblings-failing';
import { waitOverlooked } from './stale-count';
import {
  countedForNobody,
  namedParentGone,
  namespaceGone,
  namespaceSwept,
  ownerWentFirst,
  parentSuspected,
} from './surroundings-gone';
import { unlessControllerGone, unlessUnattended } from './unattended';

const GENERAL: Causes = {
  pause: [pausedByOthers],
  deadlock: [deadlock],
  controller: [namespaceGone, controllerUnable, controllerDown],
  api: [admissionRefused],
  prerequisite: [unlessControllerGone(prerequisiteMissing), namedReferentMissing],
  error: [providerError],
  owner: [ownershipConflict, deleteNotRetried, ownerGone],
  dependent: [dependentsRecreated, unlessUnattended(heldByDependent)],
  silence: [
    serverMissing,
    controllerNotFound,
    likelyControllerDown,
    cleanupPodFailed,
    serverDown,
    dependentForgotten,
    errorOutlivedController,
    reportedError,
    awaitedObject,
    unlessUnattended(heldByReferrer),
    referentMissing,
    finalizerRenamed,
    finalizerInSpec,
    finalizerByHand,
    controllerUnseen,
    vendorUnseen,
    pauseSuspected,
    namedParentGone,
    namedDependentGone,
    siblingsFailing,
    unlessSilenceIsKnown(admissionSuspected),
    referentUnseen,
    ownerWentFirst,
    countedForNobody,
    collectorIdle,
    failedBefore,
    staleError,
    vendorNotInDump,
    childOverlooked,
    heldByStray,
    parentSuspected,
    knownSilence,
    namespaceSwept,
    neverStarted,
    controllerSilent,
    controllerUnknown,
    waitOverlooked,
    finalizerPending,
  ],
};

/** The first with an answer decides. Within a stage, an ecosystem's own come before the general ones. */
export function causesOf(graph: Graph): Cause[] {
  const ecosystems: readonly CauseKnowledge[] = graph.ecosystems.list;
  const tables = [...ecosystems.map(({ causes }) => causes), GENERAL];
  return STAGES.flatMap((stage) => tables.flatMap((causes) => causes?.[stage] ?? []));
}
