import { isBuiltIn, type Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf, nameKey, typeKey, type Ref } from '@/lib/model/ref';
import { finalizersOf, nameRefOf } from '../objects';
import { operatorOf, type Operator } from '../operators/operator';
import { Rights, rulesToUpdate, type Grant } from '../operators/rights';
import { podSpecOf } from '../operators/workload';
import { kindsOf, operatorKey, type Copy } from './copy';
import { isSimulated } from './unknown-finalizers';

/** Kubernetes' roles for people take in every operator's kinds. */
const GENERAL_ROLES = ['admin', 'edit'];

/** What the original cluster shows of its operators. It is only read, so it may be much larger than the copy. */
export interface Surroundings {
  workloads: readonly KubeObject[];
  rolesAndBindings: readonly KubeObject[];
  /** Workloads that are known by other means to remove a finalizer. */
  known(object: KubeObject, finalizer: string): readonly KubeObject[];
}

/**
 * Who could remove each finalizer that is not simulated. Any one of them will do, so that a wrong guess cannot hold up a
 * plan that is right. Only what is in the copy can be lost, and the rest is left out.
 */
export function findOperators(copy: Copy, lookAround: () => Surroundings): Record<string, Operator[]> {
  const held = copy.objects.flatMap((object) =>
    finalizersOf(object)
      .filter((finalizer) => !isSimulated(finalizer))
      .map((finalizer) => ({ object, finalizer })),
  );
  if (held.length === 0) return {};
  const around = lookAround();
  const rights = new Rights(around.rolesAndBindings);
  const kinds = new Map(kindsOf(copy).map((kind) => [typeKey(kind), kind]));
  const copied = new Set(copy.objects.map((object) => nameKey(nameRefOf(object))));
  const inCopy = (refs: Ref[]): Ref[] => refs.filter((ref) => copied.has(nameKey(ref)));
  const found: Record<string, Operator[]> = {};
  for (const { object, finalizer } of held) {
    const key = operatorKey(object, finalizer);
    const kind = kinds.get(typeKey(object));
    if (found[key] || !kind) continue;
    const { namespace } = object.metadata;
    const likely = around.workloads.filter((workload) =>
      looksResponsible(workload, rights.grantsIn(workload, namespace), kind, finalizer),
    );
    found[key] = [...likely, ...around.known(object, finalizer)]
      .map((workload) => operatorOf(workload, rights, kind, namespace))
      .map(({ parts, grants }) => ({ parts: inCopy(parts), grants: grants.map(inCopy) }));
  }
  return found;
}

/** Its role names the kind. Many may update a built-in kind, so there the finalizer has to point to it as well. */
function looksResponsible(workload: KubeObject, grants: Grant[], kind: Kind, finalizer: string): boolean {
  const own = grants.filter(
    ({ role }) => role.kind === 'Role' || !GENERAL_ROLES.includes(role.metadata.name),
  );
  const namesKind = own
    .flatMap((grant) => rulesToUpdate(grant, kind))
    .some(
      ({ apiGroups, resources }) => apiGroups?.includes(groupOf(kind)) && resources?.includes(kind.plural),
    );
  if (!namesKind || !isBuiltIn(kind)) return namesKind;
  const [domain = ''] = finalizer.split('/');
  if (!domain.includes('.') || /(^|\.)(k8s|kubernetes)\.io$/.test(domain)) return false;
  const names = [workload.metadata.name, ...(podSpecOf(workload).containers ?? []).map(({ name }) => name)];
  const updatedGroups = own
    .flatMap(({ rules }) => rules)
    .filter(({ verbs = [] }) => verbs.some((verb) => ['update', 'patch', '*'].includes(verb)))
    .flatMap(({ apiGroups = [] }) => apiGroups);
  return updatedGroups.includes(domain) || names.includes(domain.split('.')[0]);
}
