import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import { FOREGROUND_FINALIZER, hasFinalizer, nameRefOf } from '../objects';
import type { ObjectIndex } from '../runtime/object-index';
import { rulesToUpdate, type Rights } from './rights';
import { partsOf } from './workload';

/** What one controller needs in order to remove a finalizer from one object. */
export interface Operator {
  /** Its workload, and all that that needs to run. */
  parts: Ref[];
  /** Each binding, with its role, that lets it update the object. One is enough. */
  grants: Ref[][];
}

export function operatorOf(workload: KubeObject, rights: Rights, kind: Kind, namespace?: string): Operator {
  return {
    parts: [nameRefOf(workload), ...partsOf(workload)],
    grants: rights
      .grantsIn(workload, namespace)
      .filter((grant) => rulesToUpdate(grant, kind).length > 0)
      .map(({ binding, role }) => [nameRefOf(binding), nameRefOf(role)]),
  };
}

/** What keeps every one of these operators from working, if none can. */
export function lossOf(operators: readonly Operator[], objects: ObjectIndex): Ref | undefined {
  const isLost = (ref: Ref): boolean => {
    const object = objects.get(ref);
    // A workload that is deleted in the foreground outlasts its Pods.
    return !object || (ref.apiVersion.startsWith('apps/') && hasFinalizer(object, FOREGROUND_FINALIZER));
  };
  const losses = operators.map(({ parts, grants }) => {
    const lost = grants.map((grant) => grant.find(isLost));
    return parts.find(isLost) ?? (lost.includes(undefined) ? undefined : lost[0]);
  });
  return losses.includes(undefined) ? undefined : losses[0];
}
