import { pluralOf } from '@/lib/model/plural';
import { accountOf } from '@/lib/model/pods';
import type { PolicyRule, Subject } from '@/lib/model/rbac-fields';
import { groupOf, type TypeRef } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Graph } from '../graph';
import { by } from '../index-keys';
import { selects } from '../webhooks';

/** The rules that one binding gives. */
export interface Grant {
  /** The binding, its role and, if that aggregates others, the one that has these rules. It needs them all. */
  objects: Resource[];
  rules: readonly PolicyRule[];
  /** The only namespace in which it holds. */
  namespace?: string;
  /** It is one of Kubernetes' roles for people, which take in every operator's kinds. */
  isGeneral: boolean;
}

/** How a grant comes to cover a kind: by naming it, by naming only its group, or by a wildcard. */
export type Coverage = 'kind' | 'group' | 'wildcard';

const RBAC = 'rbac.authorization.k8s.io';
const GENERAL_ROLES = ['cluster-admin', 'admin', 'edit'];
const UPDATING = ['update', 'patch', '*'];

/** What the ServiceAccount of each workload may do. It is good for one state of the graph. */
export class Rbac {
  private readonly bindingsBySubject = new Map<string, Resource[]>();
  private readonly grantsByBinding = new Map<Resource, Grant[]>();

  constructor(private readonly graph: Graph) {
    for (const kind of ['ClusterRoleBinding', 'RoleBinding']) {
      for (const binding of graph.all(by.type(`${kind}.${RBAC}`))) {
        for (const name of new Set(binding.subjects?.map((subject) => nameOf(subject, binding))))
          this.bindingsBySubject.set(name, [...(this.bindingsBySubject.get(name) ?? []), binding]);
      }
    }
  }

  grantsOf(workload: Resource): Grant[] {
    const account = accountOf(workload);
    if (!account) return [];
    const { namespace = '', name } = account;
    return [`system:serviceaccount:${namespace}:${name}`, `system:serviceaccounts:${namespace}`]
      .flatMap((subject) => this.bindingsBySubject.get(subject) ?? [])
      .flatMap((binding) => this.grantsBy(binding));
  }

  /** How a grant lets its holder update a kind, or one of its subresources, wherever the grant holds. */
  coverageOf({ rules, isGeneral }: Grant, type: TypeRef, subresource?: string): Coverage | undefined {
    const group = groupOf(type);
    const plural = this.graph.catalog.kindOf(type)?.plural ?? pluralOf(type.kind);
    const names = subresource ? [`${plural}/${subresource}`] : [plural, `${plural}/finalizers`];
    const updating = rules.filter(isUpdating);
    const allows = (groups: string[], resources: string[]): boolean =>
      updating.some(
        (rule) =>
          rule.apiGroups?.some((one) => groups.includes(one)) &&
          rule.resources?.some((one) => resources.includes(one)),
      );
    if (!allows([group, '*'], [...names, '*'])) return undefined;
    if (isGeneral) return 'wildcard';
    if (allows([group], names)) return 'kind';
    return allows([group], ['*']) ? 'group' : 'wildcard';
  }

  private grantsBy(binding: Resource): Grant[] {
    const grants = this.grantsByBinding.get(binding) ?? this.readGrants(binding);
    this.grantsByBinding.set(binding, grants);
    return grants;
  }

  private readGrants(binding: Resource): Grant[] {
    const { namespace } = binding.ref;
    const { kind = '', name = '' } = binding.roleRef ?? {};
    const role = this.graph.find({ apiVersion: `${RBAC}/v1`, kind, name, namespace });
    if (!role) return [{ objects: [binding], rules: [], namespace, isGeneral: false }];
    const isGeneral = kind === 'ClusterRole' && GENERAL_ROLES.includes(name);
    const sources = isGeneral ? [] : this.aggregatedBy(role);
    const chains = sources.length > 0 ? sources.map((source) => [role, source]) : [[role]];
    return chains.map((roles) => ({
      objects: [binding, ...roles],
      rules: roles.at(-1)?.rules ?? [],
      namespace,
      isGeneral,
    }));
  }

  private aggregatedBy({ aggregationRule }: Resource): Resource[] {
    const selectors = aggregationRule?.clusterRoleSelectors.filter(({ matchLabels }) => matchLabels) ?? [];
    if (selectors.length === 0) return [];
    return this.graph
      .all(by.type(`ClusterRole.${RBAC}`))
      .filter((role) => selectors.some((selector) => selects(selector, role)));
  }
}

/** A rule for single objects is not a controller's. */
export function isUpdating({ verbs = [], resourceNames = [] }: PolicyRule): boolean {
  return resourceNames.length === 0 && verbs.some((verb) => UPDATING.includes(verb));
}

export function holdsIn(grant: Grant, namespace: string | undefined): boolean {
  return grant.namespace === undefined || grant.namespace === namespace;
}

/** As the API server calls the subject. */
function nameOf({ kind, name, namespace }: Subject, binding: Resource): string {
  return kind === 'ServiceAccount'
    ? `system:serviceaccount:${namespace ?? binding.ref.namespace ?? ''}:${name}`
    : name;
}
