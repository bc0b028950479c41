import { pointerToRef } from '@/lib/model/fields';
import { groupOf, secretRef, type Ref } from '@/lib/model/ref';
import { annotationOf, conditionOf, type Resource } from '@/lib/model/resource';
import { isComposing } from '@/lib/model/role';
import type { ExternalResource, Guard, Pause, PauseSwitch, Traits } from '@/lib/model/traits';
import { specOf } from './fields';
import { kubernetesObject } from './kubernetes-object';
import { ANNOTATION, FINALIZER, LABEL } from './marks';
import { REPAIRS } from './repairs';
import { OBJECT_TYPES } from './roles';
import { effectsOf } from './switches';

/** A provider waits this long before it believes that a resource which it has just created is gone. */
const CREATION_GRACE_MS = 30_000;

const PAUSES = {
  annotated: { note: 'is paused', toLift: `remove its annotation ${ANNOTATION.paused}` },
  unmanaged: {
    note: 'is paused by its empty management policies',
    toLift: 'set its empty managementPolicies',
  },
} satisfies Record<string, Pause>;

export function traitsOf(resource: Resource): Traits<Resource> {
  const { role, metadata } = resource;
  const policy = annotationOf(resource, ANNOTATION.deletionAttempt);
  const traits: Traits<Resource> = {
    error: reconcileErrorOf(resource),
    guard: role === 'usage' ? guardOf(resource) : undefined,
    guardedLabel: metadata.labels?.[LABEL.inUse] === 'true' ? LABEL.inUse : undefined,
    refusedDelete: policy === undefined ? undefined : { annotation: ANNOTATION.deletionAttempt, policy },
    claimNamespace: metadata.labels?.[LABEL.claimNamespace],
    manager: OBJECT_TYPES.some((type) => type.kind === resource.kind && groupOf(type) === groupOf(resource))
      ? kubernetesObject
      : undefined,
  };
  if (!isComposing(resource) && role !== 'managed') return traits;
  const { compositeDeletePolicy, writeConnectionSecretToRef: secret } = specOf(resource);
  return Object.assign(traits, {
    paused: pauseOf(resource),
    pauseSwitch: pauseSwitchOf(resource),
    external: role === 'managed' ? externalResourceOf(resource) : undefined,
    deletesInForeground: compositeDeletePolicy === 'Foreground' || undefined,
    writes: secret?.name ? secretRef(secret.name, resource.ref.namespace ?? secret.namespace) : undefined,
    repairs: REPAIRS,
  });
}

function pauseOf(resource: Resource): Pause | undefined {
  if (annotationOf(resource, ANNOTATION.paused) === 'true') return PAUSES.annotated;
  const isUnmanaged = resource.role === 'managed' && specOf(resource).managementPolicies?.length === 0;
  return isUnmanaged ? PAUSES.unmanaged : undefined;
}

function pauseSwitchOf(resource: Resource): PauseSwitch {
  const synced = conditionOf(resource, 'Synced');
  return {
    annotation: ANNOTATION.paused,
    isAcknowledged: synced?.status === 'False' && synced.reason === 'ReconcilePaused',
    whySilent:
      conditionOf(resource, 'Responsive')?.status === 'False'
        ? 'Crossplane is throttling this XR, so it can take a minute to acknowledge the pause.'
        : 'Crossplane has not acknowledged the pause. Check that it is running.',
  };
}

function reconcileErrorOf(resource: Resource): string | undefined {
  const asyncOperation = conditionOf(resource, 'LastAsyncOperation');
  const synced = conditionOf(resource, 'Synced');
  if (synced?.status === 'False' && synced.reason === 'ReconcileError') return synced.message;
  return asyncOperation?.status === 'False' ? asyncOperation.message : undefined;
}

function guardOf(usage: Resource): Guard {
  const spec = specOf(usage);
  const endOf = (end: typeof spec.of): Ref | undefined => {
    const { name, namespace } = end?.resourceRef ?? {};
    return pointerToRef(
      { apiVersion: end?.apiVersion, kind: end?.kind, name, namespace },
      usage.ref.namespace,
    );
  };
  const goesByItself = usage.metadata.labels?.[LABEL.providerProtection] === 'true' || undefined;
  return {
    of: endOf(spec.of),
    by: endOf(spec.by),
    selector: spec.of?.resourceSelector && {
      type: { apiVersion: spec.of.apiVersion, kind: spec.of.kind },
      ...spec.of.resourceSelector,
    },
    isProtection: spec.by === undefined,
    goesByItself,
    reason: spec.reason,
    replays: spec.replayDeletion,
    waitsForUser: Boolean(usage.metadata.labels?.[LABEL.composite]),
    finalizer: FINALIZER.usage,
  };
}

function externalResourceOf(managed: Resource): ExternalResource {
  const spec = specOf(managed);
  const isDeleteAsked = deletesExternalResource(managed);
  const synced = conditionOf(managed, 'Synced')?.status;
  const isAsked = conditionOf(managed, 'Ready')?.reason === 'Deleting';
  const operation = conditionOf(managed, 'AsyncOperation');
  // Upjet's providers are told of the end. The others back off to a minute between looks.
  const isAsync = (operation ?? conditionOf(managed, 'LastAsyncOperation')) !== undefined;
  const createdAt = Date.parse(annotationOf(managed, ANNOTATION.createSucceeded) ?? '');
  return {
    id: annotationOf(managed, ANNOTATION.externalName),
    fate: isDeleteAsked && !spec.onDelete?.isKept ? 'destroyed' : 'kept',
    isKeptByProvider: (isDeleteAsked && spec.onDelete?.isKept) || undefined,
    ...effectsOf(spec),
    finalizer: FINALIZER.managed,
    isDeleting: synced !== 'False' && (isAsked || operation?.reason === 'Ongoing'),
    isPolled: isAsked && synced === 'True' && !isAsync,
    deletableAt: Number.isNaN(createdAt) ? undefined : createdAt + CREATION_GRACE_MS,
  };
}

function deletesExternalResource(managed: Resource): boolean {
  const { managementPolicies: policies = ['*'], deletionPolicy } = specOf(managed);
  // An explicit `Delete` overrides `deletionPolicy: Orphan`.
  if (policies.includes('Delete')) return true;
  const managesAll = policies.includes('*') || policies.length === 0;
  return managesAll && deletionPolicy !== 'Orphan';
}
