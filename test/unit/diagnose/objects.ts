import { kindsOf } from '@/lib/cluster/dump/kinds';
import { diagnose } from '@/lib/diagnose/diagnose';
import type { Finding } from '@/lib/diagnose/finding';
import { SHIPPED } from '@/lib/ecosystems';
import { Graph } from '@/lib/graph/graph';
import type { KubeObject } from '@/lib/model/kube-object';
import { ANNOTATION, FINALIZER, LABEL } from '../../support/marks';
import { dumpSource } from '@/lib/source/dump-source';

/** Small builders for the states that a cluster gets stuck in. Each returns a changed copy. */

export const NOW = Date.parse('2026-05-04T12:00:00Z');
export const MINUTE = 60;

export const ago = (seconds: number) => new Date(NOW - seconds * 1000).toISOString();

/** The name may be `namespace/name`. */
export function object(apiVersion: string, kind: string, path: string, rest: object = {}): KubeObject {
  const [name, namespace] = path.split('/').reverse() as [string, string?];
  const metadata = { name, namespace, uid: `${kind}-${path}`, creationTimestamp: ago(86_400) };
  return { apiVersion, kind, metadata, ...rest };
}

export function withMeta(base: KubeObject, metadata: object): KubeObject {
  return { ...base, metadata: { ...base.metadata, ...metadata } };
}

export function annotated(base: KubeObject, annotations: Record<string, string>) {
  return withMeta(base, { annotations: { ...base.metadata.annotations, ...annotations } });
}

export function held(base: KubeObject, ...finalizers: string[]) {
  return withMeta(base, { finalizers: [...(base.metadata.finalizers ?? []), ...finalizers] });
}

export function deleted(base: KubeObject, secondsAgo = 20 * MINUTE) {
  return withMeta(base, { deletionTimestamp: ago(secondsAgo) });
}

export function inForeground(base: KubeObject, secondsAgo?: number) {
  return deleted(withMeta(base, { finalizers: [FINALIZER.foreground] }), secondsAgo);
}

export function refused(base: KubeObject) {
  const marked = annotated(base, { [ANNOTATION.deletionAttempt]: 'Background' });
  return withMeta(marked, { labels: { [LABEL.inUse]: 'true' } });
}

export function ownedBy({ apiVersion, kind, metadata }: KubeObject, base: KubeObject, controller = true) {
  const owner = {
    apiVersion,
    kind,
    name: metadata.name,
    uid: metadata.uid,
    controller,
    blockOwnerDeletion: controller,
  };
  return withMeta(base, { ownerReferences: [...(base.metadata.ownerReferences ?? []), owner] });
}

export function saying(base: KubeObject, type: string, status?: string, reason?: string, message?: string) {
  const earlier = base.status as { conditions?: object[] } | undefined;
  const conditions = [...(earlier?.conditions ?? []), { type, status, reason, message }];
  return { ...base, status: { ...earlier, conditions } };
}

export const failing = (base: KubeObject, message: string) =>
  saying(deleted(base), 'Synced', 'False', 'ReconcileError', message);

export const progressing = (base: KubeObject, secondsAgo?: number) =>
  saying(
    saying(deleted(base, secondsAgo), 'Ready', 'False', 'Deleting'),
    'Synced',
    'True',
    'ReconcileSuccess',
  );

export const pointerTo = ({ apiVersion, kind, metadata }: KubeObject) => ({
  apiVersion,
  kind,
  name: metadata.name,
});

export function managed(kind: string, path: string, spec: object = {}, group = 'compute.gcp.upbound.io') {
  const base = object(`${group}/v1beta1`, kind, path, { spec: { forProvider: {}, ...spec } });
  return annotated(held(base, FINALIZER.managed), {
    [ANNOTATION.externalName]: `cloud-${base.metadata.name}`,
  });
}

export function config(name: string, secret?: string) {
  const credentials = secret ? { secretRef: { name: secret, namespace: 'system', key: 'json' } } : {};
  return held(
    object('gcp.upbound.io/v1beta1', 'ProviderConfig', name, { spec: { credentials } }),
    FINALIZER.configInUse,
  );
}

export function composite(path: string, children: KubeObject[] = []) {
  const spec = { resourceRefs: children.map(pointerTo) };
  return held(object('example.org/v1', 'XStack', path, { spec }), FINALIZER.composite);
}

export function usage(path: string, of: KubeObject, by?: KubeObject, spec: object = {}) {
  const end = ({ apiVersion, kind, metadata }: KubeObject) => ({
    apiVersion,
    kind,
    resourceRef: { name: metadata.name },
  });
  const kind = path.includes('/') ? 'Usage' : 'ClusterUsage';
  const ends = { of: end(of), ...(by ? { by: end(by) } : { reason: 'Holds the ledger' }) };
  return held(
    object('protection.crossplane.io/v1beta1', kind, path, { spec: { ...ends, ...spec } }),
    FINALIZER.usage,
  );
}

export const core = (kind: string, path: string, rest?: object) => object('v1', kind, path, rest);
export const namespace = (name: string) => core('Namespace', name, { spec: { finalizers: ['kubernetes'] } });
export const widget = (path: string) => held(object('acme.io/v1', 'Widget', path), 'acme.io/cleanup');

export function deployment(path: string, replicas: number, readyReplicas?: number) {
  return object('apps/v1', 'Deployment', path, {
    spec: { replicas },
    status: { observedGeneration: 1, readyReplicas },
  });
}

export function crdOf({ apiVersion, kind }: KubeObject) {
  const [group] = apiVersion.split('/');
  const names = { kind, plural: `${kind.toLowerCase()}s` };
  const spec = { group, names, scope: 'Cluster' };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${names.plural}.${group}`, { spec });
}

export function event(about: KubeObject, reason: string, message: string, secondsAgo = 10) {
  const involvedObject = { ...pointerTo(about), uid: about.metadata.uid };
  return core('Event', `default/${reason}`, {
    involvedObject,
    type: 'Warning',
    reason,
    message,
    lastTimestamp: ago(secondsAgo),
  });
}

/** A fully read cluster that has only these objects. */
export function liveGraph(objects: KubeObject[]): Graph {
  const graph = new Graph(SHIPPED);
  for (const kind of kindsOf(objects)) graph.catalog.set(kind, 'read');
  for (const one of objects) graph.upsert(SHIPPED.toResource(one, graph.catalog.kindOf(one)));
  return graph;
}

export function inCluster(objects: KubeObject[], ...targets: KubeObject[]): Finding[] {
  const graph = liveGraph(objects);
  const named = targets.map(({ metadata }) => graph.get(metadata.uid!)!);
  return diagnose(graph, { now: NOW, targets: named.length > 0 ? named : undefined });
}

export function inDump(objects: KubeObject[]): Finding[] {
  const { graph, clock } = dumpSource(objects, 'dump');
  return diagnose(graph, { now: clock.now() });
}

/** Each finding as `code Kind/name`, with a question mark if it is only likely. */
export function brief(findings: Finding[]): string[] {
  return findings.map(
    ({ code, cause, certainty }) => `${code} ${cause.kind}/${cause.name}${certainty === 'likely' ? '?' : ''}`,
  );
}

export const chainOf = (finding?: Finding) => finding?.chain.map(({ ref }) => ref.name);
export const remedyIdsOf = (finding?: Finding) => finding?.remedies.map(({ id }) => id.split(':')[0]);
