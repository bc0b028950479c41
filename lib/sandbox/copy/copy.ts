import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { nameKey, typeKey, type Ref } from '@/lib/model/ref';
import type { Original } from '../crossplane/context';
import { ANNOTATION, LABEL } from '../crossplane/names';
import { GITOPS } from '../gitops/kinds';
import { mergePatch } from '../json';
import { BUILT_IN, defineKind, isOfKind } from '../kinds';
import { isTerminating, nameRefOf, uidOf } from '../objects';
import { NameMap } from '../runtime/name-map';
import type { Operator } from '../operators/operator';
import type { ObjectIndex } from '../runtime/object-index';

/** Part of another cluster. The objects need only the fields of the allowlist, and are never changed. */
export interface Copy {
  objects: KubeObject[];
  kinds: Kind[];
  /** What is known not to exist. Anything else that the copy lacks is taken to be there and in order. */
  missing?: Ref[];
  /** What each GitOps manager would apply, by its UID. */
  sources?: Record<string, Ref[]>;
  /** What each would not apply again but would still prune, such as hooks and what has left its source. */
  unwanted?: Record<string, Ref[]>;
  /** Who could remove each finalizer, by `operatorKey`. One that has nobody is released all the same. */
  operators?: Record<string, Operator[]>;
  /** The objects whose cloud resources refer to that of each object, by its UID. */
  referrers?: Record<string, Referrer[]>;
}

export interface Referrer {
  uid: string;
  /** The cloud is known to refuse a delete because of it. */
  isEnforced: boolean;
  /** When the reference ends: as its object's deletion begins, as that ends, or never, since the resource is kept. */
  ends: 'deleting' | 'gone' | 'never';
}

/** Objects of one kind and namespace have the same operators. */
export function operatorKey(object: KubeObject, finalizer: string): string {
  return [typeKey(object), object.metadata.namespace, finalizer].join(' ');
}

export function isReferredTo({ referrers }: Copy, objects: ObjectIndex, object: KubeObject): boolean {
  return (referrers?.[uidOf(object)] ?? []).some(({ uid, ends }) => {
    const referrer = objects.byUid(uid);
    return ends === 'never' || (referrer !== undefined && (ends === 'gone' || !isTerminating(referrer)));
  });
}

/** What the server and the controllers added to an object, and its parent would not put on a new one. */
const MARKS_OF_A_LIFE = {
  status: null,
  metadata: {
    uid: null,
    resourceVersion: null,
    deletionTimestamp: null,
    finalizers: null,
    ownerReferences: null,
    labels: { [LABEL.inUse]: null },
    annotations: {
      [ANNOTATION.paused]: null,
      [ANNOTATION.deletionAttempt]: null,
      [ANNOTATION.createPending]: null,
    },
  },
};

export function originalOf({ objects, missing = [] }: Copy): Original {
  const copied = new NameMap<KubeObject>();
  for (const object of objects) copied.set(nameRefOf(object), object);
  const gone = new Set(missing.map(nameKey));
  return {
    wasLeftOut: (ref) => !copied.get(ref) && !gone.has(nameKey(ref)),
    templateOf(ref) {
      const object = copied.get(ref);
      return object && (mergePatch(object, MARKS_OF_A_LIFE) as KubeObject);
    },
  };
}

/** A dump may hold objects of kinds that it does not describe. In memory, every kind takes every verb. */
export function kindsOf({ objects, kinds }: Copy): Kind[] {
  const verbs = BUILT_IN.secret.verbs;
  const known = new Map(kinds.map((kind) => [typeKey(kind), { ...kind, verbs }]));
  for (const { apiVersion, kind, metadata } of objects) {
    const key = typeKey({ apiVersion, kind });
    if (!known.has(key)) known.set(key, defineKind(apiVersion, kind, { namespaced: !!metadata.namespace }));
  }
  return [...known.values()];
}

export function withUsableShape(object: KubeObject): KubeObject {
  // No stand-in runs a sync, so one that is under way is taken to end.
  if (isOfKind(object, GITOPS.application))
    return mergePatch(object, { operation: null, status: { operationState: null } }) as KubeObject;
  // A namespace that was read as metadata alone has lost the finalizer that makes it wait for its contents.
  return isOfKind(object, BUILT_IN.namespace) ? { ...object, spec: { finalizers: ['kubernetes'] } } : object;
}
