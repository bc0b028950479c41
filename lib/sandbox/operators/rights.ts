import type { Kind } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { groupOf, nameKey } from '@/lib/model/ref';
import { defineKind, isOfKind, refTo } from '../kinds';
import { nameRefOf } from '../objects';
import { accountNameOf } from './workload';

const API = 'rbac.authorization.k8s.io/v1';

export const RBAC = {
  role: defineKind(API, 'Role', { namespaced: true }),
  roleBinding: defineKind(API, 'RoleBinding', { namespaced: true }),
  clusterRole: defineKind(API, 'ClusterRole'),
  clusterRoleBinding: defineKind(API, 'ClusterRoleBinding'),
};

export interface Rule {
  apiGroups?: string[];
  resources?: string[];
  verbs?: string[];
  resourceNames?: string[];
}

interface Binding {
  roleRef?: { kind: string; name: string };
  subjects?: { kind: string; name: string; namespace?: string }[];
}

/** A binding and the role that it gives. */
export interface Grant {
  binding: KubeObject;
  role: KubeObject;
  rules: Rule[];
}

/** Who has been given which roles, among some objects. */
export class Rights {
  private readonly grantsByUser = new Map<string, Grant[]>();

  constructor(objects: readonly KubeObject[]) {
    const rbac = objects.filter((object) => groupOf(object) === groupOf(RBAC.role));
    const byName = new Map(rbac.map((object) => [nameKey(nameRefOf(object)), object]));
    for (const binding of rbac) {
      const { roleRef, subjects = [] } = binding as Binding;
      if (!roleRef) continue;
      const home = binding.metadata.namespace;
      const isLocal = isOfKind({ apiVersion: API, kind: roleRef.kind }, RBAC.role);
      const ref = isLocal ? refTo(RBAC.role, roleRef.name, home) : refTo(RBAC.clusterRole, roleRef.name);
      const role = byName.get(nameKey(ref));
      if (!role) continue;
      const grant = { binding, role, rules: (role as { rules?: Rule[] }).rules ?? [] };
      for (const { kind, name, namespace = home ?? '' } of subjects) {
        const user = kind === 'ServiceAccount' ? `system:serviceaccount:${namespace}:${name}` : name;
        this.grantsByUser.set(user, [...(this.grantsByUser.get(user) ?? []), grant]);
      }
    }
  }

  /** The grants of a workload's account that hold in a namespace, or at cluster scope if none is given. */
  grantsIn(workload: KubeObject, namespace: string | undefined): Grant[] {
    const home = workload.metadata.namespace ?? '';
    const account = `system:serviceaccount:${home}:${accountNameOf(workload)}`;
    return [account, `system:serviceaccounts:${home}`, 'system:serviceaccounts']
      .flatMap((user) => this.grantsByUser.get(user) ?? [])
      .filter(({ binding }) => (binding.metadata.namespace ?? namespace) === namespace);
  }
}

/** The rules by which a grant lets its holder change every object of a kind, as removing a finalizer takes. */
export function rulesToUpdate({ rules }: Grant, kind: Kind): Rule[] {
  const has = (list: string[] = [], ...wanted: string[]): boolean =>
    list.some((one) => one === '*' || wanted.includes(one));
  return rules.filter(
    ({ apiGroups, resources, verbs, resourceNames = [] }) =>
      has(apiGroups, groupOf(kind)) &&
      has(resources, kind.plural) &&
      has(verbs, 'update', 'patch') &&
      resourceNames.length === 0,
  );
}
