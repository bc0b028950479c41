import { resolverOf } from '@/lib/graph/controllers/resolver';
import type { Graph } from '@/lib/graph/graph';
import { by } from '@/lib/graph/index-keys';
import { WORKLOAD_TYPES } from '@/lib/model/kind';
import type { KubeObject } from '@/lib/model/kube-object';
import { typeKey } from '@/lib/model/ref';
import { destroysExternalResource, fieldsOf, type Resource } from '@/lib/model/resource';
import type { Plan } from '@/lib/plan/plan';
import { findOperators } from '@/lib/sandbox/copy/find-operators';
import { uidOf } from '@/lib/sandbox/objects';
import { RBAC } from '@/lib/sandbox/operators/rights';
import type { Copy } from '@/lib/sandbox/simulation';

function asObject(resource: Resource): KubeObject {
  return { ...fieldsOf(resource) };
}

/** Adds what the objects of a copy cannot tell: who finalizes them, and what the cloud would hold on to. */
export function withSurroundings(graph: Graph, resources: readonly Resource[], copy: Copy): Copy {
  const all = (types: readonly string[]): KubeObject[] =>
    types.flatMap((type) => graph.all(by.type(type))).map(asObject);
  const operators = findOperators(copy, () => ({
    workloads: all(WORKLOAD_TYPES),
    rolesAndBindings: all(Object.values(RBAC).map(typeKey)),
    known: (object, finalizer) => controllersOf(graph, uidOf(object), finalizer).map(asObject),
  }));
  const referrers = resources
    .filter(destroysExternalResource)
    .map(({ ref }): [string, string[]] => [ref.uid, referrersOf(graph, ref.uid)]);
  return { ...copy, operators, referrers: Object.fromEntries(referrers) };
}

function controllersOf(graph: Graph, uid: string, finalizer: string): readonly Resource[] {
  const resource = graph.get(uid);
  const found = resource && resolverOf(graph).resolve(resource, finalizer);
  return found && !found.isGuess ? found.workloads : [];
}

function referrersOf(graph: Graph, uid: string): string[] {
  return (
    graph
      .edgesTo(uid, 'refers-to')
      .filter(({ from, inferred }) => !inferred && graph.get(from.id)?.traits.external !== undefined)
      .map(({ from }) => from.id)
      // What refers to its own dependent goes on deleting it.
      .filter((user) => !graph.edgesTo(uid, 'owns').some(({ from }) => from.id === user))
  );
}

/** No cloud enforces every reference. One that a plan gives up openly, or that a person overrode, is taken not to be. */
export function withoutGivenUp(copy: Copy, { removes, warnings }: Plan): Copy {
  const givenUp = new Set([
    ...warnings.filter(({ code }) => code === 'order-not-kept').map(({ subject }) => subject?.uid),
    ...removes.filter(({ overrides }) => overrides?.includes('references')).map(({ ref }) => ref.uid),
  ]);
  const kept = Object.entries(copy.referrers ?? {}).filter(([uid]) => !givenUp.has(uid));
  return { ...copy, referrers: Object.fromEntries(kept) };
}
