import type { Propagation } from '@/lib/cluster/cluster';
import { extend } from '@/lib/model/extend';
import type { KubeObject, ObjectMeta } from '@/lib/model/kube-object';
import { BUILT_IN, isOfKind } from '../kinds';
import {
  finalizersOf,
  FOREGROUND_FINALIZER,
  isCollectorFinalizer,
  isTerminating,
  ORPHAN_FINALIZER,
} from '../objects';

/** What the API server does to an object as it is created and deleted, with the rules for special kinds. */

export const CRD_FINALIZER = 'customresourcecleanup.apiextensions.k8s.io';
export const VOLUME_CLAIM_FINALIZER = 'kubernetes.io/pvc-protection';
export const VOLUME_FINALIZER = 'kubernetes.io/pv-protection';

const FINALIZER_OF_POLICY = {
  Background: [],
  Foreground: [FOREGROUND_FINALIZER],
  Orphan: [ORPHAN_FINALIZER],
};

export function withMetadata(object: KubeObject, changes: Partial<ObjectMeta>): KubeObject {
  const metadata = extend(object.metadata, changes) as ObjectMeta;
  if (metadata.finalizers?.length === 0) delete metadata.finalizers;
  if (metadata.ownerReferences?.length === 0) delete metadata.ownerReferences;
  return { ...object, metadata };
}

function withFinalizer(object: KubeObject, finalizer: string): KubeObject {
  return withMetadata(object, { finalizers: [...new Set([...finalizersOf(object), finalizer])] });
}

/** The marks of the tools that are simulated. Any other annotation may hold a copy of the data. */
const MARK =
  /(^|\.)(helm\.sh|argoproj\.io|fluxcd\.io|fluxcd\.controlplane\.io|crossplane\.io|kube-teardown)\//;

/** The port never shows a Secret's data, so it is not even stored. */
export function withoutSecrets(object: KubeObject): KubeObject {
  if (!isOfKind(object, BUILT_IN.secret)) return object;
  const { annotations = {}, ...rest } = object.metadata;
  const marks = Object.entries(annotations).filter(([key]) => MARK.test(key));
  const metadata = marks.length > 0 ? { ...rest, annotations: Object.fromEntries(marks) } : rest;
  return { apiVersion: object.apiVersion, kind: object.kind, metadata };
}

export function asCreated({ status, ...object }: KubeObject): KubeObject {
  if (isOfKind(object, BUILT_IN.volumeClaim)) return withFinalizer(object, VOLUME_CLAIM_FINALIZER);
  if (isOfKind(object, BUILT_IN.volume)) return withFinalizer(object, VOLUME_FINALIZER);
  if (isOfKind(object, BUILT_IN.namespace)) {
    return { ...object, spec: { finalizers: ['kubernetes'] }, status: { phase: 'Active' } };
  }
  if (isOfKind(object, BUILT_IN.crd)) {
    const established = { type: 'Established', status: 'True', reason: 'InitialNamesAccepted' };
    return { ...object, status: { conditions: [established] } };
  }
  return object;
}

/** A DELETE that names a policy sets the mode, even of an object that is terminating. One that names none keeps it. */
export function asDeleted(object: KubeObject, propagation: Propagation | undefined, now: string): KubeObject {
  const { generation } = object.metadata;
  const marked = isTerminating(object)
    ? object
    : withMetadata(object, { deletionTimestamp: now, generation: generation && generation + 1 });
  if (isOfKind(object, BUILT_IN.crd))
    return isTerminating(object) ? object : withFinalizer(marked, CRD_FINALIZER);
  const others = finalizersOf(object).filter((finalizer) => !isCollectorFinalizer(finalizer));
  const deleted = propagation
    ? withMetadata(marked, { finalizers: [...others, ...FINALIZER_OF_POLICY[propagation]] })
    : marked;
  const startsSweep = isOfKind(object, BUILT_IN.namespace) && !isTerminating(object);
  return startsSweep ? { ...deleted, status: { phase: 'Terminating' } } : deleted;
}

/** A namespace has a second list of finalizers, in its spec. */
export function awaitsSweep(object: KubeObject): boolean {
  const spec = object.spec as { finalizers?: string[] } | undefined;
  return isOfKind(object, BUILT_IN.namespace) && (spec?.finalizers ?? []).length > 0;
}

export function isFinalized(object: KubeObject): boolean {
  return isTerminating(object) && finalizersOf(object).length === 0 && !awaitsSweep(object);
}
