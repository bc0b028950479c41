import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { intercepts, serviceOf, webhooksIn, type InstalledWebhook } from '@/lib/graph/webhooks';
import type { Webhook } from '@/lib/model/kept-fields';
import type { Resource } from '@/lib/model/resource';
import type { Absence } from './absence';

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
    this.installed = webhooksIn(graph);
    this.dead = this.installed.filter(
      ({ webhook }) => webhook.failurePolicy !== 'Ignore' && this.isDead(webhook),
    );
  }

  named(name: string): InstalledWebhook | undefined {
    return [...this.dead, ...this.installed].find(({ webhook }) => webhook.name === name);
  }

  /** The dead webhooks that the API server would have to ask about this request. */
  deadFor(operation: 'DELETE' | 'UPDATE', resource: Resource): InstalledWebhook[] {
    return this.dead.filter(({ webhook }) => intercepts(this.graph, webhook, operation, resource));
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
}
