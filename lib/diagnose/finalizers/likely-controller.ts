import { lookUp } from '@/lib/graph/controllers/catalogue';
import { resolverOf } from '@/lib/graph/controllers/resolver';
import { sharesDomain } from '@/lib/graph/controllers/traces';
import type { Graph } from '@/lib/graph/graph';
import { isBuiltIn } from '@/lib/model/kind';
import { groupOf } from '@/lib/model/ref';
import { finalizersOf, type Resource } from '@/lib/model/resource';
import type { Evidence } from '../evidence';
import { operatorNamedFor } from './abandoned';
import type { Controller } from './controller-finder';
import { healthOfWorkloads } from './health';

/** The controller, or else the best guess: a workload with rights to the whole API group, or with the operator's name. */
export function likelyControllerOf(
  resource: Resource,
  finalizer: string,
  { graph, controllers }: Evidence,
): Controller {
  const controller = controllers.of(resource, finalizer);
  if (controller.state !== 'unknown' || controller.workload) return controller;
  const { workloads } = resolverOf(graph).resolve(resource, finalizer);
  const named = operatorNamedFor(graph, resource, finalizer);
  // Many operators may update a built-in kind.
  const isOthers = isBuiltIn(resource.ref) || isForeign(graph, resource, finalizer);
  const guess = [isOthers ? [] : workloads, named ?? []].flat();
  return { ...controller, ...healthOfWorkloads(guess), certainty: 'likely' };
}

/** It has the domain of another product than the object's kind, so the kind's own controller may not be the one to remove it. */
export function isForeign(graph: Graph, resource: Resource, finalizer: string): boolean {
  if (lookUp(graph, finalizer, resource)) return false;
  const hasDomain = /\.(io|com|org|dev|net|sh)(\/|$)/.test(finalizer);
  return hasDomain && !sharesDomain(finalizer, groupOf(resource));
}

/** The first of an object's finalizers whose controller is a workload that runs. */
export function runningControllerOf(
  resource: Resource,
  evidence: Evidence,
): { finalizer: string; workload: Resource } | undefined {
  return finalizersOf(resource).flatMap((finalizer) => {
    const { state, workload } = likelyControllerOf(resource, finalizer, evidence);
    return state === 'running' && workload ? { finalizer, workload } : [];
  })[0];
}
