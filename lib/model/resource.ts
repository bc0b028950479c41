import type { Condition, KeptFields } from './kept-fields';
import { FINALIZER } from './marks';
import type { ExactRef } from './ref';
import type { Role } from './role';
import type { Traits } from './traits';

/** What Teardown keeps of an object: the allowlisted fields, its Ref, its role and its traits. */
export type Resource = KeptFields & Description;

interface Description {
  ref: ExactRef;
  role: Role;
  traits: Traits<Resource>;
  /** What is held only to work out edges. It reaches no page, log or file. */
  transient?: unknown;
}

/** A resource as it is stored: an object like any other, with few fields. */
export function fieldsOf({ ref, role, traits, transient, ...fields }: Resource): KeptFields {
  return fields;
}

export function isTerminating(resource: Resource): boolean {
  return resource.metadata.deletionTimestamp !== undefined;
}

export function finalizersOf({ role, metadata: { finalizers = [] }, spec }: Resource): readonly string[] {
  return role === 'namespace' ? [...finalizers, ...(spec?.finalizers ?? [])] : finalizers;
}

/** Such an owner waits for its dependents, and the garbage collector already treats it as gone. */
export function isDeletingInForeground(resource: Resource): boolean {
  return isTerminating(resource) && finalizersOf(resource).includes(FINALIZER.foreground);
}

export function annotationOf(resource: Resource, key: string): string | undefined {
  return resource.metadata.annotations?.[key];
}

export function conditionOf(resource: Resource, type: string): Condition | undefined {
  return resource.status?.conditions?.find((condition) => condition.type === type);
}

/** It is being deleted, and still has this finalizer. */
export function holds(resource: Resource, finalizer: string | undefined): boolean {
  return finalizer !== undefined && isTerminating(resource) && finalizersOf(resource).includes(finalizer);
}

export function isPaused({ traits }: Resource): boolean {
  return traits.paused !== undefined;
}

export function isProtection({ traits }: Resource): boolean {
  return traits.guard?.isProtection ?? false;
}

export function hasRefusedDelete({ traits }: Resource): boolean {
  return traits.refusedDelete !== undefined;
}

/** A replay has the refused delete's policy. Any but Background takes dependents early, or leaves them behind. */
export function hasUnrulyReplay({ traits }: Resource): boolean {
  return (traits.refusedDelete?.policy ?? 'Background') !== 'Background';
}

export function destroysExternalResource({ traits }: Resource): boolean {
  return traits.external?.fate === 'destroyed';
}
