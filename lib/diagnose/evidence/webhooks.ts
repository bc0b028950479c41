import { judges, policiesIn } from '@/lib/graph/admission-policies';
import type { Graph } from '@/lib/graph/graph';
import {
  intercepts,
  serviceOf,
  webhooksIn,
  type InstalledWebhook,
  type Operation,
} from '@/lib/graph/webhooks';
import type { Webhook } from '@/lib/model/kept-fields';
import { compareRefs } from '@/lib/model/ref';
import type { Resource } from '@/lib/model/resource';
import type { Absence } from './absence';
import { mayMatch } from './match-conditions';
import { isServiceDown } from './services';

export const VALIDATING = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
};

/** A webhook or an admission policy. */
export interface Admitter {
  /** The policy, or the webhook's configuration. */
  object: Resource;
  webhook?: string;
  rules: NonNullable<Webhook['rules']>;
  failsOpen?: boolean;
}

/** The admission webhooks of a cluster, and which of them have nothing behind their Service. */
export class Webhooks {
  private readonly installed: InstalledWebhook[];
  readonly dead: InstalledWebhook[];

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
  deadFor(operation: Operation, resource: Resource): InstalledWebhook[] {
    return this.dead.filter(({ webhook }) => this.isAsked(webhook, operation, resource));
  }

  /** The webhooks and policies that could refuse this request. One that fails open still can, by answering. */
  askedAbout(operation: Operation, resource: Resource): Admitter[] {
    const { graph } = this;
    const webhooks = this.installed
      .filter(({ webhook }) => this.isAsked(webhook, operation, resource))
      .filter(({ webhook }) => webhook.failurePolicy !== 'Ignore' || !this.isDead(webhook))
      .map(({ configuration, webhook }) => ({
        object: configuration,
        webhook: webhook.name,
        rules: webhook.rules ?? [],
        failsOpen: webhook.failurePolicy === 'Ignore',
      }));
    const policies = policiesIn(graph)
      .filter((bound) => judges(graph, bound, operation, resource))
      .filter(({ policy }) => mayMatch(graph, policy.spec?.matchConditions, operation, resource))
      .map(({ policy }) => ({ object: policy, rules: policy.spec?.matchConstraints?.resourceRules ?? [] }));
    return [...webhooks, ...policies].sort((a, b) => compareRefs(a.object.ref, b.object.ref));
  }

  private isAsked(webhook: Webhook, operation: Operation, resource: Resource): boolean {
    const { graph } = this;
    return (
      intercepts(graph, webhook, operation, resource) &&
      mayMatch(graph, webhook.matchConditions, operation, resource)
    );
  }

  private isDead(webhook: Webhook): boolean {
    const service = serviceOf(webhook.clientConfig?.service);
    return service !== undefined && isServiceDown(this.graph, this.absence, service);
  }
}
