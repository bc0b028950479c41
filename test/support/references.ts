import type { KubeObject } from '@/lib/model/kube-object';
import type { Source } from '@/lib/source/source';
import { dumped } from './dumped';

/** A managed resource of `service Kind`. */
export function aws(
  type: string,
  name: string,
  forProvider: object = {},
  atProvider: object = {},
  spec: object = {},
) {
  const metadata = { finalizers: ['finalizer.managedresource.crossplane.io'] };
  const fields = { spec: { forProvider, ...spec }, status: { atProvider } };
  return dumped(type.replace(' ', '.aws.upbound.io/v1beta1 '), name, metadata, fields);
}

/** The CRD of an object's kind, in which these fields of `forProvider` have these descriptions. */
export function crdDescribing({ apiVersion, kind }: KubeObject, descriptions: Record<string, string> = {}) {
  const [group, name] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const open = (properties = {}) => ({
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
    properties,
  });
  const fields = Object.entries(descriptions).map(([field, description]) => [
    field,
    { ...open(), description },
  ]);
  const openAPIV3Schema = open({ spec: open({ forProvider: open(Object.fromEntries(fields)) }) });
  const versions = [{ name, served: true, storage: true, schema: { openAPIV3Schema } }];
  const spec = { group, scope: 'Cluster', names: { kind, plural, categories: ['managed'] }, versions };
  return dumped('apiextensions.k8s.io/v1 CustomResourceDefinition', `${plural}.${group}`, {}, { spec });
}

/** What an object refers to or depends on. A guess ends in a question mark. */
export function referredBy({ graph }: Source, { apiVersion, kind, metadata }: KubeObject) {
  const { ref } = graph.find({ apiVersion, kind, name: metadata.name, namespace: metadata.namespace })!;
  return graph
    .edgesFrom(ref.uid, 'refers-to', 'depends-on')
    .map(({ to, inferred }) => `${to.ref.kind}/${to.ref.name}${inferred ? '?' : ''}`)
    .sort();
}
