import type { Edge } from '@/lib/graph/edge';
import { endOf, resolve, type RelationReader } from '@/lib/graph/lookup';
import { isBuiltIn } from '@/lib/model/kind';
import { ROOT_CA, type PodSpec } from '@/lib/model/pod-fields';
import { accountOf, hasFinished, podSpecOf } from '@/lib/model/pods';
import { typeKey, type Ref } from '@/lib/model/ref';

interface Source {
  name: string;
  optional?: boolean;
}

/** The Secrets, ConfigMaps and account without which a Pod cannot start. */
export const podNeeds: RelationReader = (resource, lookup) => {
  const spec = isBuiltIn(resource.ref) && !hasFinished(resource) ? podSpecOf(resource) : undefined;
  if (!spec) return [];
  const from = endOf(resource);
  const consumed = (kind: string, sources: readonly (Source | undefined)[]): Edge[] =>
    [...new Set(sources.flatMap((source) => source?.name ?? []))].map((name) => ({
      relation: 'consumes',
      from,
      to: resolve({ apiVersion: 'v1', kind, name, namespace: resource.ref.namespace }, lookup),
      inferred: sources.every((source) => source?.name !== name || source.optional) || undefined,
    }));
  const edges = [...consumed('Secret', secretsOf(spec)), ...consumed('ConfigMap', configMapsOf(spec))];
  const account = accountOf(resource);
  // Kubernetes makes the default account again.
  if (account && account.name !== 'default')
    edges.push({ relation: 'runs-as', from, to: resolve(account, lookup) });
  return edges;
};

/** A class is read as an object is made, so its loss breaks a template for certain, and what exists only perhaps. */
export const hasClass: RelationReader = (resource, lookup) => {
  if (!isBuiltIn(resource.ref) || hasFinished(resource)) return [];
  const type = typeKey(resource.ref);
  const pod = podSpecOf(resource);
  const named: [apiVersion: string, kind: string, name: string | undefined][] = [
    ['scheduling.k8s.io/v1', 'PriorityClass', pod?.priorityClassName],
    ['node.k8s.io/v1', 'RuntimeClass', pod?.runtimeClassName],
    [
      'storage.k8s.io/v1',
      'StorageClass',
      type === 'PersistentVolumeClaim' ? resource.spec?.storageClassName : undefined,
    ],
  ];
  return named
    .flatMap(([apiVersion, kind, name]): Ref[] => (name ? [{ apiVersion, kind, name }] : []))
    .map((ref) => ({
      relation: 'has-class',
      from: endOf(resource),
      to: resolve(ref, lookup),
      inferred: type === 'Pod' || type === 'PersistentVolumeClaim' || undefined,
    }));
};

function containersOf({ containers = [], initContainers = [] }: PodSpec): typeof containers {
  return [...containers, ...initContainers];
}

function secretsOf(spec: PodSpec): (Source | undefined)[] {
  return [
    // A pull is tried without a Secret that is missing.
    ...(spec.imagePullSecrets ?? []).map(({ name }) => ({ name, optional: true })),
    ...containersOf(spec).flatMap(({ env = [], envFrom = [] }) => [
      ...env.map(({ valueFrom }) => valueFrom?.secretKeyRef),
      ...envFrom.map(({ secretRef }) => secretRef),
    ]),
    ...(spec.volumes ?? []).flatMap(({ secret, projected, csi }) => [
      secret && { name: secret.secretName, optional: secret.optional },
      csi?.nodePublishSecretRef,
      ...(projected?.sources ?? []).map((source) => source.secret),
    ]),
  ];
}

function configMapsOf(spec: PodSpec): (Source | undefined)[] {
  return [
    ...containersOf(spec).flatMap(({ env = [], envFrom = [] }) => [
      ...env.map(({ valueFrom }) => valueFrom?.configMapKeyRef),
      ...envFrom.map(({ configMapRef }) => configMapRef),
    ]),
    ...(spec.volumes ?? []).flatMap(({ configMap, projected }) => [
      configMap,
      ...(projected?.sources ?? []).map((source) => source.configMap),
    ]),
  ].filter((source) => source?.name !== ROOT_CA);
}
