import type { KubeObject } from '@/lib/model/kube-object';
import { claim, composite, managed, providerConfig, secret, selected, usage } from './builders';
import { CLAIMS } from './catalog';
import {
  eksPart,
  helmRelease,
  networkPart,
  site,
  type EksPart,
  type NetworkPart,
  type SiteOptions,
} from './parts';

/** `objects` is what to apply. The other fields are manifests to name the parts by: they have no UIDs. */
export interface Platform {
  objects: KubeObject[];
  namespace: KubeObject;
}

export interface SeparateRoots extends Platform, NetworkPart, EksPart {
  addon: KubeObject;
  podIdentity: KubeObject;
  release: KubeObject;
  usage: KubeObject;
}

/** Three XRs with no parent. The add-on composes a Release, and a Usage of the EKS XR by that Release. */
export function separateRoots(options: SiteOptions & { replayDeletion?: boolean }): SeparateRoots {
  const place = site(options);
  const { kinds, meta, ms, namespace } = place;
  const network = networkPart(place);
  const host = eksPart(place, network);
  const release = helmRelease(place, host, 'lb-controller');
  const role = managed(kinds.managed.role, meta('lb-role'), { config: place.awsConfig, deletionMs: ms(200) });
  const podIdentity = composite(kinds.composites.podIdentity, meta('pod-identity'), [role]);
  const guard = usage(kinds.usage, meta('release-uses-eks'), {
    of: selected(kinds.composites.eks, { matchLabels: host.eks.metadata.labels }),
    by: selected(kinds.managed.release, { matchControllerRef: true }),
    replayDeletion: options.replayDeletion,
  });
  const addon = composite(kinds.composites.addon, meta('addon'), [podIdentity, release, guard]);
  const objects = [...place.objects, network.network, host.eks, addon];
  return { objects, namespace, ...network, ...host, addon, podIdentity, release, usage: guard };
}

export interface NestedOptions extends SiteOptions {
  /** Puts the root under a claim with this delete policy. Only the v1 shape has claims. */
  claim?: 'Background' | 'Foreground';
  /** Without the Usage, only the kubeconfig Secret shows that the Release needs the cluster. */
  withUsage?: boolean;
  replayDeletion?: boolean;
}

export interface NestedPlatform extends Platform, NetworkPart, EksPart {
  /** The claim if there is one, else `root`. */
  top: KubeObject;
  root: KubeObject;
  services: KubeObject;
  release: KubeObject;
  usage?: KubeObject;
}

/** One XR that composes a network, an EKS cluster, services on it, and a Usage of the cluster by them. */
export function nestedPlatform(options: NestedOptions): NestedPlatform {
  const { claim: deletePolicy, withUsage = true, replayDeletion } = options;
  if (deletePolicy && options.shape === 'v2') throw new Error('A v2 XR cannot be claimed.');
  const place = site(options);
  const { kinds, meta, namespace } = place;
  const network = networkPart(place);
  const host = eksPart(place, network);
  const release = helmRelease(place, host, 'prometheus');
  const services = composite(kinds.composites.services, meta('services'), [release]);
  const ends = {
    of: selected(kinds.composites.eks, { matchControllerRef: true }),
    by: selected(kinds.composites.services, { matchControllerRef: true }),
  };
  const guards = withUsage ? [usage(kinds.usage, meta('services-use-eks'), { ...ends, replayDeletion })] : [];
  const children = [network.network, host.eks, services, ...guards];
  const root = composite(kinds.composites.cluster, meta('platform'), children);
  const top = deletePolicy ? claim(CLAIMS.cluster, meta('claim'), root, { deletePolicy }) : root;
  const objects = [...place.objects, top];
  return { objects, namespace, ...network, ...host, top, root, services, release, usage: guards[0] };
}

interface DatabaseNamespace extends Platform {
  database: KubeObject;
  schema: KubeObject;
  config: KubeObject;
  credentials: KubeObject;
}

const TABLE_IN_SCHEMA = {
  message: 'cannot drop schema: pq: cannot drop schema orders because other objects depend on it (2BP01)',
  until: { field: 'dropBehavior', value: 'CASCADE' },
};

/**
 * A namespace with a database, its schema and their credentials: loose in it in v2, and behind a claim in v1.
 * With `holdsTable`, the schema cannot be dropped until `spec.forProvider.dropBehavior` is `CASCADE`.
 */
export function databaseNamespace(options: SiteOptions & { holdsTable?: boolean }): DatabaseNamespace {
  const { shape = 'v2', holdsTable } = options;
  const { kinds, meta, ms, namespace } = site({ ...options, shape });
  const credentials = secret(meta('postgres-admin'));
  const config = providerConfig(kinds.providers.sql.config, meta('postgres'), meta('postgres-admin'));
  const database = managed(kinds.managed.database, meta('shop'), { config, deletionMs: ms(500) });
  const schema = managed(kinds.managed.schema, meta('orders'), {
    config,
    deletionMs: ms(1000),
    needs: { databaseRef: database },
    forProvider: { dropBehavior: 'RESTRICT' },
    refusal: holdsTable ? TABLE_IN_SCHEMA : undefined,
  });
  const contents =
    shape === 'v2'
      ? [database, schema]
      : [claim(CLAIMS.app, meta('claim'), composite(kinds.composites.app, meta('app'), [database, schema]))];
  const objects = [namespace, credentials, config, ...contents];
  return { objects, namespace, database, schema, config, credentials };
}
