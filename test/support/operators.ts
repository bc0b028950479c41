import type { KubeObject } from '@/lib/model/kube-object';
import { dumped } from './dumped';

const RBAC = 'rbac.authorization.k8s.io/v1';
const UPDATING = ['get', 'list', 'watch', 'update'];

export const rule = (group: string, resources: string[], verbs = UPDATING) => ({
  apiGroups: [group],
  resources,
  verbs,
});

/** `place` is `namespace/name`. Its account has the same name. */
export function deployment(place: string, pod: object = {}, metadata: object = {}): KubeObject {
  const name = place.split('/')[1];
  const template = { metadata: { labels: { run: name } }, spec: { serviceAccountName: name, ...pod } };
  return dumped('apps/v1 Deployment', place, metadata, {
    spec: { replicas: 1, template },
    status: { readyReplicas: 1 },
  });
}

/** A role and its binding. They hold in one namespace if `place` has one. */
export function rights(place: string, holder: KubeObject, rules: object[]): [KubeObject, KubeObject] {
  const kind = place.includes('/') ? 'Role' : 'ClusterRole';
  const { name, namespace } = holder.metadata;
  return [
    dumped(`${RBAC} ${kind}`, place, {}, { rules }),
    dumped(
      `${RBAC} ${kind}Binding`,
      place,
      {},
      {
        roleRef: { kind, name: place.split('/').at(-1) },
        subjects: [{ kind: 'ServiceAccount', name, namespace }],
      },
    ),
  ];
}

export function finalized(
  type: string,
  place: string,
  finalizer = 'example.com/cleanup',
  manager?: string,
): KubeObject {
  const fieldsV1 = { 'f:metadata': { 'f:finalizers': { [`v:"${finalizer}"`]: {} } } };
  return dumped(type, place, { finalizers: [finalizer], managedFields: manager && [{ manager, fieldsV1 }] });
}

export function definition(kind: string, metadata: object = {}): KubeObject {
  const plural = `${kind.toLowerCase()}s`;
  return dumped('apiextensions.k8s.io/v1 CustomResourceDefinition', `${plural}.example.com`, metadata, {
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true }],
    },
  });
}
