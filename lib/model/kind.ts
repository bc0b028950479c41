import { groupOf } from './ref';

/** One listable type of object, at its preferred version. */
export interface Kind {
  apiVersion: string;
  kind: string;
  plural: string;
  singular: string;
  shortNames: string[];
  categories: string[];
  namespaced: boolean;
  verbs: string[];
}

/** `plural.group`, as RBAC messages and CRD names have it. */
export function qualifiedPlural(kind: Kind): string {
  const group = groupOf(kind);
  return group ? `${kind.plural}.${group}` : kind.plural;
}

const BUILT_IN_GROUPS = new Set([
  '',
  'apps',
  'autoscaling',
  'batch',
  'policy',
  ...[
    'admissionregistration',
    'apiextensions',
    'apiregistration',
    'certificates',
    'coordination',
    'discovery',
    'events',
    'flowcontrol.apiserver',
    'internal.apiserver',
    'networking',
    'node',
    'rbac.authorization',
    'resource',
    'scheduling',
    'storage',
    'storagemigration',
  ].map((name) => `${name}.k8s.io`),
]);

/** The suffix does not tell: Gateway API and volume snapshots are custom resources under k8s.io. */
export function isBuiltIn(type: Pick<Kind, 'apiVersion'>): boolean {
  return BUILT_IN_GROUPS.has(groupOf(type));
}

/** The kinds that run Pods for good, and so may run a controller. */
export const WORKLOAD_TYPES: readonly string[] = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps'];
