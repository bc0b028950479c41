import type { KubeObject } from '@/lib/model/kube-object';
import { composite, managed, namespace, providerConfig, secret, type Meta } from './builders';
import { CATALOG, type Catalog, type Shape } from './catalog';

/** The pieces that the topologies are put together from. */

export interface SiteOptions {
  /** Starts every name, so that several platforms can share a cluster. */
  prefix: string;
  shape?: Shape;
  /** Multiplies every deletion time. At 1, a Release takes 3 s and the rest are quicker. */
  timeScale?: number;
  /** An existing namespace for the AWS credentials. By default the platform gets one of its own. */
  systemNamespace?: string;
}

/** Where a platform lives: its namespace, and the AWS credentials that are kept apart from it. */
interface Site {
  objects: KubeObject[];
  kinds: Catalog;
  namespace: KubeObject;
  awsConfig: KubeObject;
  awsSecret: KubeObject;
  meta: (name: string) => Meta;
  ms: (unscaled: number) => number;
}

export function site({ prefix, shape = 'v1', timeScale = 1, systemNamespace }: SiteOptions): Site {
  const kinds = CATALOG[shape];
  const credentials = { name: `${prefix}-aws-credentials`, namespace: systemNamespace ?? `${prefix}-system` };
  const home = namespace(prefix);
  const awsSecret = secret(credentials);
  const awsConfig = providerConfig(kinds.providers.aws.clusterConfig, { name: `${prefix}-aws` }, credentials);
  return {
    objects: [home, ...(systemNamespace ? [] : [namespace(credentials.namespace)]), awsSecret, awsConfig],
    kinds,
    namespace: home,
    awsConfig,
    awsSecret,
    meta: (name) => ({ name: `${prefix}-${name}`, namespace: prefix }),
    ms: (unscaled) => unscaled * timeScale,
  };
}

export interface NetworkPart {
  network: KubeObject;
  vpc: KubeObject;
  subnets: KubeObject[];
}

export function networkPart({ kinds, meta, ms, awsConfig: config }: Site): NetworkPart {
  const vpc = managed(kinds.managed.vpc, meta('vpc'), { config, deletionMs: ms(300) });
  const subnets = ['subnet-a', 'subnet-b'].map((name) =>
    managed(kinds.managed.subnet, meta(name), { config, deletionMs: ms(300), needs: { vpcIdRef: vpc } }),
  );
  return { network: composite(kinds.composites.network, meta('network'), [vpc, ...subnets]), vpc, subnets };
}

export interface EksPart {
  eks: KubeObject;
  cluster: KubeObject;
  clusterAuth: KubeObject;
  nodeGroup: KubeObject;
  helmConfig: KubeObject;
  /** Names the Secret that `clusterAuth` writes and `helmConfig` reads. It is not to be applied. */
  kubeconfigSecret: KubeObject;
}

export function eksPart({ kinds, meta, ms, awsConfig: config }: Site, { subnets }: NetworkPart): EksPart {
  const kubeconfig = meta('kubeconfig');
  const cluster = managed(kinds.managed.cluster, meta('cluster'), {
    config,
    deletionMs: ms(1000),
    needs: { subnetIdRefs: subnets },
  });
  const nodeGroup = managed(kinds.managed.nodeGroup, meta('nodes'), {
    config,
    deletionMs: ms(500),
    needs: { clusterNameRef: cluster, subnetIdRefs: subnets },
  });
  const clusterAuth = managed(kinds.managed.clusterAuth, meta('auth'), {
    config,
    deletionMs: ms(100),
    refs: { clusterNameRef: cluster },
    writesSecret: kubeconfig,
  });
  const helmConfig = providerConfig(kinds.providers.helm.config, meta('helm'), kubeconfig);
  const labels = { 'platform.example.org/cluster': cluster.metadata.name };
  const children = [cluster, nodeGroup, clusterAuth, helmConfig];
  const eks = composite(kinds.composites.eks, { ...meta('eks'), labels }, children);
  return { eks, cluster, clusterAuth, nodeGroup, helmConfig, kubeconfigSecret: secret(kubeconfig) };
}

export function helmRelease({ kinds, meta, ms }: Site, host: EksPart, chart: string): KubeObject {
  return managed(kinds.managed.release, meta(chart), {
    config: host.helmConfig,
    hostedOn: host.cluster,
    deletionMs: ms(3000),
    forProvider: { chart: { name: chart }, values: { adminPassword: `helm-value-of-${chart}` } },
  });
}
