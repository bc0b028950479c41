import type { EvidenceKnowledge, Reading } from '@/lib/diagnose/evidence/knowledge';
import { CONDITION_PHRASES, PHRASES } from '@/lib/diagnose/evidence/phrases';
import { serviceOf } from '@/lib/graph/webhooks';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { pluralOf } from '@/lib/model/plural';
import { groupOf, typeKey, type Ref } from '@/lib/model/ref';
import { conditionOf, isTerminating, type Resource } from '@/lib/model/resource';

export const EVIDENCE = {
  evidenceOf: (resource, reading) =>
    isTerminating(resource)
      ? [...nodeOf(resource), ...undiscoveredApisOf(resource), ...unconvertedKindOf(resource, reading)]
      : [],
  evidenceOfCluster: (graph) => [...deadApis(graph), ...webhooksWithBackends(graph), ...proofOfTime(graph)],
} satisfies Partial<EvidenceKnowledge>;

function nodeOf({ ref, spec }: Resource): Ref[] {
  const name = spec?.nodeName;
  return name && typeKey(ref) === 'Pod' ? [{ apiVersion: 'v1', kind: 'Node', name }] : [];
}

function undiscoveredApisOf(namespace: Resource): Ref[] {
  const message = conditionOf(namespace, 'NamespaceDeletionDiscoveryFailure')?.message ?? '';
  return [...message.matchAll(CONDITION_PHRASES.NamespaceDeletionDiscoveryFailure)].map(
    ([, group = '', version = '']) => ({
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      name: `${version}.${group}`,
    }),
  );
}

function unconvertedKindOf(resource: Resource, { graph, reports }: Reading): Ref[] {
  const [, apiVersion, kind] = reports.find(resource, PHRASES.conversionFailed)?.match ?? [];
  if (!apiVersion || !kind) return [];
  const plural = graph.catalog.kindOf({ apiVersion, kind })?.plural ?? pluralOf(kind);
  const name = `${plural}.${groupOf({ apiVersion })}`;
  return [{ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name }];
}

function deadApis(graph: Graph): Ref[] {
  return graph
    .all(by.type('APIService.apiregistration.k8s.io'))
    .filter((service) => conditionOf(service, 'Available')?.status === 'False')
    .map(({ ref }) => ref);
}

/** With the Service and endpoints of each webhook that can refuse a request by not answering. */
function webhooksWithBackends(graph: Graph): Ref[] {
  const configurations = ['Validating', 'Mutating'].flatMap((type) =>
    graph.all(by.type(`${type}WebhookConfiguration.admissionregistration.k8s.io`)),
  );
  const services = configurations
    .flatMap(({ webhooks = [] }) => webhooks)
    .filter(({ failurePolicy }) => failurePolicy !== 'Ignore')
    .flatMap(({ clientConfig }) => serviceOf(clientConfig?.service) ?? []);
  const slices = graph
    .all(by.type('EndpointSlice.discovery.k8s.io'))
    .filter(({ ref, metadata }) =>
      services.some(
        ({ name, namespace }) =>
          namespace === ref.namespace && name === metadata.labels?.['kubernetes.io/service-name'],
      ),
    );
  return [...services, ...[...configurations, ...slices].map(({ ref }) => ref)];
}

/** One Lease is what shows that the time in a dump is exact. */
function proofOfTime(graph: Graph): Ref[] {
  const [lease] = graph.catalog.isComplete ? [] : graph.all(by.type('Lease.coordination.k8s.io'));
  return lease ? [lease.ref] : [];
}
