import type { KubeObject } from '@/lib/model/kube-object';
import type { Ref } from '@/lib/model/ref';
import { BUILT_IN, refTo } from '../kinds';

interface Source {
  name?: string;
  secretName?: string;
  optional?: boolean;
}

interface Volume {
  secret?: Source;
  configMap?: Source;
  projected?: { sources?: Volume[] };
}

interface Container {
  name?: string;
  env?: { valueFrom?: { secretKeyRef?: Source; configMapKeyRef?: Source } }[];
  envFrom?: { secretRef?: Source; configMapRef?: Source }[];
}

interface PodSpec {
  serviceAccountName?: string;
  containers?: Container[];
  initContainers?: Container[];
  volumes?: Volume[];
}

/** Kubernetes makes these again as soon as they are deleted. */
const ALWAYS_THERE = ['ServiceAccount/default', 'ConfigMap/kube-root-ca.crt'];

export function podSpecOf({ spec }: KubeObject): PodSpec {
  return (spec as { template?: { spec?: PodSpec } } | undefined)?.template?.spec ?? {};
}

export function accountNameOf(workload: KubeObject): string {
  const { serviceAccountName = '' } = podSpecOf(workload);
  return serviceAccountName === '' ? 'default' : serviceAccountName;
}

/** The account, Secrets and ConfigMaps without which a workload's Pods do not start. */
export function partsOf(workload: KubeObject): Ref[] {
  const { containers = [], initContainers = [], volumes = [] } = podSpecOf(workload);
  const variables = [...containers, ...initContainers].flatMap(({ env = [], envFrom = [] }): Volume[] => [
    ...env.map(({ valueFrom: from }) => ({ secret: from?.secretKeyRef, configMap: from?.configMapKeyRef })),
    ...envFrom.map(({ secretRef, configMapRef }) => ({ secret: secretRef, configMap: configMapRef })),
  ]);
  const mounts = [...variables, ...volumes.flatMap((volume) => volume.projected?.sources ?? volume)];
  const { namespace } = workload.metadata;
  const required = (key: 'secret' | 'configMap'): Ref[] =>
    mounts.flatMap(({ [key]: source }) => {
      const name = source?.secretName ?? source?.name;
      return name && !source?.optional ? refTo(BUILT_IN[key], name, namespace) : [];
    });
  return [
    refTo(BUILT_IN.serviceAccount, accountNameOf(workload), namespace),
    ...required('secret'),
    ...required('configMap'),
  ].filter(({ kind, name }) => !ALWAYS_THERE.includes(`${kind}/${name}`));
}
