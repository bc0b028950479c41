import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import type { LabelSelector, Webhook } from '@/lib/model/kept-fields';
import { groupOf, type Ref } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Absence } from './absence';

export interface InstalledWebhook {
  configuration: Resource;
  webhook: Webhook;
}

export const VALIDATING = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
};

/** The admission webhooks of a cluster, and which of them have nothing behind their Service. */
export class Webhooks {
  private readonly installed: InstalledWebhook[];
  private readonly dead: InstalledWebhook[];

  constructor(
    private readonly graph: Graph,
    private readonly absence: Absence,
  ) {
    this.installed = ['Validating', 'Mutating']
      .flatMap((type) => graph.all(by.type(`${type}WebhookConfiguration.admissionregistration.k8s.io`)))
      .flatMap((configuration) =>
        (configuration.webhooks ?? []).map((webhook) => ({ configuration, webhook })),
      );
    this.dead = this.installed.filter(
      ({ webhook }) => webhook.failurePolicy !== 'Ignore' && this.isDead(webhook),
    );
  }

  named(name: string): InstalledWebhook | undefined {
    return [...this.dead, ...this.installed].find(({ webhook }) => webhook.name === name);
  }

  /** The dead webhooks that the API server would have to ask about this request. */
  deadFor(operation: 'DELETE' | 'UPDATE', resource: Resource): InstalledWebhook[] {
    return this.dead.filter(({ webhook }) => this.intercepts(webhook, operation, resource));
  }

  private isDead(webhook: Webhook): boolean {
    const service = serviceOf(webhook.clientConfig?.service);
    if (!service) return false;
    if (this.absence.of(this.graph.resolve(service))) return true;
    const slices = this.graph
      .all(by.type('EndpointSlice.discovery.k8s.io'))
      .filter(({ ref }) => ref.namespace === service.namespace)
      .filter(({ metadata }) => metadata.labels?.['kubernetes.io/service-name'] === service.name);
    const endpoints = slices.flatMap((slice) => slice.endpoints ?? []);
    return slices.length > 0 && endpoints.every(({ conditions }) => conditions?.ready === false);
  }

  private intercepts(webhook: Webhook, operation: string, resource: Resource): boolean {
    const { ref, role } = resource;
    const has = (values: string[] = [], value = ''): boolean =>
      values.some((one) => [value, '*', '*/*'].includes(one));
    const plural = this.graph.catalog.kindOf(ref)?.plural;
    const isInRules = (webhook.rules ?? []).some(
      (rule) =>
        has(rule.operations, operation) && has(rule.apiGroups, groupOf(ref)) && has(rule.resources, plural),
    );
    if (!isInRules || !selects(webhook.objectSelector, resource)) return false;
    if (role === 'namespace') return selects(webhook.namespaceSelector, resource);
    const namespace = this.graph.find({ apiVersion: 'v1', kind: 'Namespace', name: ref.namespace ?? '' });
    return !namespace || selects(webhook.namespaceSelector, namespace);
  }
}

export function serviceOf(pointer: { name?: string; namespace?: string } | undefined): Ref | undefined {
  const { name, namespace } = pointer ?? {};
  return name ? { apiVersion: 'v1', kind: 'Service', name, namespace } : undefined;
}

function selects(selector: LabelSelector | undefined, { metadata: { labels = {} } }: Resource): boolean {
  const { matchLabels = {}, matchExpressions = [] } = selector ?? {};
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values }) => {
      const isMet = operator.endsWith('In') ? values?.some((value) => value === labels[key]) : key in labels;
      return Boolean(isMet) !== operator.includes('Not');
    })
  );
}
