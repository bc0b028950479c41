import { Absence } from '@/lib/diagnose/evidence/absence';
import { Webhooks } from '@/lib/diagnose/evidence/webhooks';
import type { Graph } from '@/lib/graph/graph';
import { memoize } from '@/lib/graph/memoize';
import { serviceOf, type InstalledWebhook } from '@/lib/graph/webhooks';
import { about, msg, type Message } from '@/lib/model/message';
import { finalizersOf, isTerminating, type Resource } from '@/lib/model/resource';
import type { Reach } from './reach';

const absenceOf = memoize((graph) => new Absence(graph));
const webhooksOf = memoize((graph) => new Webhooks(graph, absenceOf(graph, '')));

/** Those that would be asked about an object's delete, or about the update that removes its finalizer. */
export function deadWebhooksFor(graph: Graph, member: Resource): InstalledWebhook[] {
  if (isTerminating(member)) return [];
  const webhooks = webhooksOf(graph, '');
  const ofUpdate = finalizersOf(member).length > 0 ? webhooks.deadFor('UPDATE', member) : [];
  return [...new Set([...webhooks.deadFor('DELETE', member), ...ofUpdate])];
}

/** Each dead webhook, with a member that it would be asked about. */
export function refusalsIn(graph: Graph, { members }: Reach): { dead: InstalledWebhook; member: Resource }[] {
  if (webhooksOf(graph, '').dead.length === 0) return [];
  return members.flatMap((member) => deadWebhooksFor(graph, member).map((dead) => ({ dead, member })));
}

/** A server that is only down may come back by itself, and a webhook that the plan removes is asked no more. */
export function staysDead(graph: Graph, reach: Reach, { configuration, webhook }: InstalledWebhook): boolean {
  const service = serviceOf(webhook.clientConfig?.service);
  if (!service || reach.has(configuration.ref.uid)) return false;
  return absenceOf(graph, '').of(graph.resolve(service)) === 'certain';
}

export function nameOfWebhook({ configuration: { ref }, webhook }: InstalledWebhook): Message {
  return msg`The webhook "${about([ref], webhook.name)}" of ${ref}`;
}
