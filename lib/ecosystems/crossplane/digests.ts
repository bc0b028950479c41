import { isRecord, type KubeObject } from '@/lib/model/kube-object';
import { switchesOf } from './switches';

type Spec = Record<string, unknown>;

const PROVIDER_KUBERNETES = /^kubernetes\.(m\.)?crossplane\.io\//;

/**
 * Adds to a spec the few facts that are kept of its free-form parts.
 * They are allowlisted like any field, so they survive being parsed again.
 */
export function withDigests(object: KubeObject): KubeObject {
  const { spec, apiVersion } = object;
  if (!isRecord(spec)) return object;
  const digests = PROVIDER_KUBERNETES.test(apiVersion)
    ? ofProviderKubernetes(object, spec)
    : switchesOf(object);
  return digests ? { ...object, spec: { ...spec, ...digests } } : object;
}

function ofProviderKubernetes(
  { metadata }: KubeObject,
  { credentials, forProvider, managementPolicy = 'Default' }: Spec,
): Spec | undefined {
  if (isRecord(credentials) && credentials.source === 'InjectedIdentity') return { isInCluster: true };
  const manifest = isRecord(forProvider) && forProvider.manifest;
  // The oldest Objects have a policy of their own, under which they may only be observing.
  if (!isRecord(manifest) || managementPolicy !== 'Default') return undefined;
  const { name = metadata.name, namespace } = isRecord(manifest.metadata) ? manifest.metadata : {};
  return { manifestRef: { apiVersion: manifest.apiVersion, kind: manifest.kind, name, namespace } };
}
